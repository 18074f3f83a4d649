#include "analysis/stages/calibration_stage.h"
#include "app/commands/command_run.h"
#include "core/sim/scenario_file.h"

namespace drover {

namespace {

Answer runCalibrate(const Call& call) {
    const std::string scenario = call.option("--scenario").value_or("pasture");
    Study study{.data = {call.arguments.begin(), call.arguments.end()}, .scenario = loadScenario(scenario)};
    study.assign(call.holdOut("calibrate.hold_out"));
    const std::vector<Assignment> assignments = call.assignments();
    study.assign(assignments);
    if (std::ranges::count(assignments, "dogs.recorded", &Assignment::key) > 0 &&
        study.scenario.read<DogSettings>().recorded == RecordedDogs::replay)
        study.assign({{"calibrate.dog", "replay"}});
    if (std::ranges::count(assignments, "herd.bodies", &Assignment::key) > 0)
        study.assign({{"calibrate.bodies", study.scenario.read<HerdSettings>().bodies}});
    study.calibrationStart = study.scenario;
    return CommandRun(call, study, {scenario}).deliver(calibrationStage(), true);
}

} // namespace

Command calibrateCommand() {
    return {.name = "calibrate",
            .summary = "Fit a herd model to a recording, with intervals, and judge it on trials that were held out.",
            .example = "drover calibrate drives.csv --hold-out 2,5 --out fitted",
            .argument = "DATA",
            .argumentHelp = dataHelp,
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .output = Output::folder,
            .readsData = true,
            .options = {{"--scenario", "SCENARIO",
                         "The built-in scenario or the TOML file whose model is fitted; pasture if not given."},
                        {"--hold-out", "TRIALS",
                         "Trials that take no part in the fit, with commas between (calibrate.hold_out)."}},
            .run = runCalibrate};
}

} // namespace drover
