#include "analysis/stages/compare_stage.h"
#include "app/commands/command_run.h"
#include "core/sim/scenario_file.h"

namespace drover {

namespace {

Answer runCompare(const Call& call) {
    Study study{.scenario = loadScenario("pasture")};
    call.open(study, {call.arguments[0]}, {call.arguments[1]});
    return CommandRun(call, study).deliver(compareStage());
}

} // namespace

Command compareCommand() {
    return {.name = "compare",
            .summary = "Measure two sets of tracks alike, and say how far apart they are.",
            .example = "drover compare drives.csv sim/tracks.csv --out both",
            .argument = "DATA",
            .argumentHelp = "The real tracks, then the simulated ones; or any two sets, each a file or a folder.",
            .fewestArguments = 2,
            .mostArguments = 2,
            .output = Output::folder,
            .readsData = true,
            .analyses = true,
            .run = runCompare};
}

} // namespace drover
