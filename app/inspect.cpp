#include "analysis/stages/read_stage.h"
#include "app/command_run.h"
#include "app/console.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void inspect(const Call& call) {
    const Study study = call.studyOfData();
    const std::shared_ptr<const Recording> recording = evaluated(study, readStage());
    std::vector<Fact> facts;
    if (!call.json) {
        ConsoleProgress progress;
        progress.begin("Measuring");
        const Measurements rows = measureRows(recording->tracks, readSettings<Estimator>(study.settings), progress);
        facts = factsOf(*recording, rows, measureGroup(recording->tracks, rows, progress));
    }
    report(call, withWarnings(summaryOf(*recording), recording->warnings), facts);
}

} // namespace

Command inspectCommand() {
    return {.name = "inspect",
            .summary = "Say what was read, and what was left out and why.",
            .example = "drover inspect tracks.csv --fps 25 --scale 0.02",
            .argument = "DATA",
            .argumentHelp = dataHelp,
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .readsData = true,
            .run = inspect};
}

} // namespace drover
