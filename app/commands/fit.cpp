#include "analysis/fit/fit_method.h"
#include "analysis/stages/fit_stage.h"
#include "app/commands/command_run.h"
#include "core/base/registry.h"
#include "core/sim/scenario_file.h"

#include <algorithm>

namespace drover {
namespace {

/// `method` is empty for the best.
Answer runFit(const Call& call, const std::string& method) {
    if (!method.empty()) entryNamed(fitMethods(), method, "method");
    const std::string scenario = call.option("--scenario").value_or("pasture");
    Study study{.scenario = loadScenario(scenario)};
    study.assign(call.holdOut(call.command + ".hold_out"));
    const std::vector<Assignment> assignments = call.assignments();
    call.open(study, call.arguments);
    if (std::ranges::count(assignments, "dogs.recorded", &Assignment::key) > 0 &&
        study.scenario.read<DogSettings>().recorded == RecordedDogs::replay)
        study.assign({{"calibrate.dog", "replay"}});
    if (std::ranges::count(assignments, "herd.bodies", &Assignment::key) > 0)
        study.assign({{"calibrate.bodies", study.scenario.read<HerdSettings>().bodies}});
    study.ask(Request::of(Request::fit, study.scenario, method));
    return CommandRun(call, study, {scenario}).deliver(fitStage(method), true);
}

Command fitting(Command command, bool takesScenario) {
    command.argument = "DATA";
    command.argumentHelp = dataHelp;
    command.fewestArguments = 1;
    command.mostArguments = anyNumber;
    command.output = Output::folder;
    command.readsData = true;
    if (takesScenario)
        command.options.push_back(
            {"--scenario", "SCENARIO",
             "The built-in scenario or the TOML file whose model is calibrated, and whose field and "
             "dogs the result has; pasture if not given."});
    command.options.push_back({"--hold-out", "TRIALS",
                               "Trials that take no part in the fit, with commas between (" + command.name +
                                   ".hold_out). If not given, each part of the recording is held out in turn."});
    return command;
}

} // namespace

Command fitCommand() {
    return fitting(
        {.name = "fit",
         .summary = "Fit a herd by the methods that suit the recording, judge them alike, and keep the best.",
         .example = "drover fit flight.mp4 --out fitted",
         .options = {{"--method", "METHOD", "Use only this one: " + joined(namesOf(fitMethods())) + "."}},
         .run = [](const Call& call) { return runFit(call, call.option("--method").value_or("")); }},
        true);
}

Command learnCommand() {
    return fitting({.name = "learn",
                    .summary = "Fit by one method: learn how a herd of any species, and its dog, move.",
                    .example = "drover learn drives.csv --hold-out 2,5 --out rules",
                    .run = [](const Call& call) { return runFit(call, "learn"); }},
                   false);
}

Command calibrateCommand() {
    return fitting({.name = "calibrate",
                    .summary = "Fit by one method: find the numbers of a herd model, with intervals.",
                    .example = "drover calibrate drives.csv --hold-out 2,5 --out fitted",
                    .run = [](const Call& call) { return runFit(call, "calibrate"); }},
                   true);
}

} // namespace drover
