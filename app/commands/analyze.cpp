#include "analysis/stages/analysis_stage.h"
#include "app/commands/command_run.h"

namespace drover {

namespace {

Answer analyze(const Call& call) {
    return CommandRun(call, call.studyOfData()).deliver(checksStage());
}

} // namespace

Command analyzeCommand() {
    return {.name = "analyze",
            .summary = "Map a recording's orientation deviation, fit it against density, and measure the herd.",
            .example = "drover analyze drives.csv --cell 2 --figures png,pdf --out real",
            .argument = "DATA",
            .argumentHelp = dataHelp,
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .output = Output::folder,
            .readsData = true,
            .analyses = true,
            .run = analyze};
}

} // namespace drover
