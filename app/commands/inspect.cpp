#include "analysis/stages/read_stage.h"
#include "app/commands/command_run.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

Answer inspect(const Call& call) {
    const Study study = call.studyOfData();
    const std::shared_ptr<const Recording> recording = evaluated(call, study, readStage());
    const auto measure = [&](Progress& progress) {
        progress.begin("Measuring");
        const Measurements rows = measureRows(recording->tracks, readSettings<Estimator>(study.settings), progress);
        return factsOf(*recording, rows, measureGroup(recording->tracks, rows, progress));
    };
    return {withWarnings(summaryOf(*recording), recording->warnings),
            call.json ? std::vector<Fact>() : call.watched(measure), study};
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
