#include "app/console.h"
#include "app/steps.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void analyze(const Call& call) {
    const Study study = call.studyOfData();
    const Analysed analysed = analyseStep(study, readStep(study), call, call.out);
    std::vector<Fact> facts = factsOf(analysed);
    facts.push_back({"Wrote", call.out});
    report(call, summaryOf(*analysed.recording, *analysed.analysis), facts);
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
