#include "analysis/figures/compare_figures.h"
#include "analysis/study/findings_summary.h"
#include "analysis/study/outputs.h"
#include "app/command.h"
#include "app/console.h"
#include "app/steps.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void runCompare(const Call& call) {
    Study study = call.studyOfData();
    study.other = {study.data.back()};
    study.data.pop_back();
    for (const char* name : {"distances.csv", "leadership.csv"})
        protectData(study, std::filesystem::path(call.out) / name);
    const Comparison comparison = withProgress([&](Progress& progress) {
        const auto first = std::make_shared<const Recording>(readData(study, progress));
        return compare(first, std::make_shared<const Recording>(readOther(study, progress)), study.settings, progress);
    });
    writeComparison(comparison, call.out);
    writeFigures(compareFigures(comparison, readSettings<FigureSettings>(study.settings)), study, call, call.out);
    report(call, summaryOf(comparison), factsOf(comparison));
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
