#include "analysis/study/findings_summary.h"
#include "app/console.h"
#include "app/steps.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void analyze(const Call& call) {
    const Study study = call.studyOfData();
    const Results results = analyseStep(study, call, call.out);
    report(call, summaryOf(results.data, results.checks.get()), factsOf(results.data, results.checks.get()));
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
