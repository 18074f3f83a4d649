#include "analysis/stages/simulation_stage.h"
#include "app/commands/command_run.h"
#include "core/sim/scenario_file.h"

namespace drover {

namespace {

Answer runSimulate(const Call& call) {
    const std::vector<std::string> like = call.every("--like");
    Study study{.scenario = loadScenario(call.arguments.front()), .likeData = !like.empty()};
    const auto law = call.option("--law");
    if (law) study.scenario.setLaw(readLawFile(*law));
    call.open(study, like);
    return CommandRun(call, study, {call.arguments.front(), law.value_or("")}).deliver(simulationAnalysisStage());
}

} // namespace

Command simulateCommand() {
    return {
        .name = "simulate",
        .summary = "Run a scenario, under a law if one is given, and measure what it did.",
        .example = "drover simulate pasture --like drives.csv --law real/law.toml --out sim",
        .argument = "SCENARIO",
        .argumentHelp = "A name from `drover list scenarios`, or a TOML file.",
        .fewestArguments = 1,
        .mostArguments = 1,
        .output = Output::folder,
        .readsData = true,
        .analyses = true,
        .options = {{"--law", "FILE", "A law file from analyze, or one typed by hand with an intercept and a slope."},
                    {"--like", "DATA",
                     "Simulate each clip of this recording from its first frame, with its dogs (see dogs.recorded).",
                     true}},
        .run = runSimulate};
}

} // namespace drover
