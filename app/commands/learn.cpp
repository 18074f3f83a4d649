#include "analysis/stages/learn_stage.h"
#include "app/commands/command_run.h"

namespace drover {

namespace {

Answer runLearn(const Call& call) {
    Study study = call.studyOfData();
    study.learns = true;
    study.assign(call.holdOut("learn.hold_out"));
    return CommandRun(call, study).deliver(learnStage());
}

} // namespace

Command learnCommand() {
    return {.name = "learn",
            .summary = "Estimate the rules that a herd and its dog follow, and judge a simulation of them.",
            .example = "drover learn drives.csv --hold-out 2,5 --out rules",
            .argument = "DATA",
            .argumentHelp = dataHelp,
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .output = Output::folder,
            .readsData = true,
            .options = {{"--hold-out", "TRIALS",
                         "Trials that the rules are not learned from, with commas between (learn.hold_out)."}},
            .run = runLearn};
}

} // namespace drover
