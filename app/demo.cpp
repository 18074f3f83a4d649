#include "analysis/law/sentences.h"
#include "analysis/study/sample_recording.h"
#include "app/console.h"
#include "app/steps.h"
#include "core/base/safe_file.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void demo(const Call& call) {
    const std::filesystem::path folder = call.out;
    Study study = call.studyOfData();
    const Results results = analyseStep(study, call, folder / "analyze");
    const AnalysedRecording& sample = results.data;
    const std::optional<Fit>& fit = sample.analysis->law;
    if (!fit) throw Error(sample.analysis->whyNoLaw);
    study.likeData = true;
    study.scenario.setLaw(lawSettings(lawFrom(*fit, *sample.analysis, *sample.recording)));
    const SimulationReport result = simulateStep(study, sample.recording.get(), call, folder / "simulate");

    Json summary = summaryOf(*sample.recording, *sample.analysis);
    const Json simulated = summaryOf(result.simulated, result.analysis);
    for (const char* key : {"outcome", "state_hash", "feedback"}) summary[key] = simulated.at(key);
    for (const Json& warning : simulated.at("warnings")) summary["warnings"].push_back(warning);
    writeFile(folder / "summary.json", toText(summary));

    std::vector<Fact> facts = factsOf(sample, results.checks.get());
    facts.insert(facts.begin() + 1,
                 {"Planted", "input noise of " + formulaOf(plantedLaw.line) + "; jostling adds to what is measured"});
    if (result.simulated.feedback) facts.push_back({"Fed back", result.simulated.feedback->sentence()});

    report(call, summary, facts);
}

} // namespace

Command demoCommand() {
    return {.name = "demo",
            .summary = "The whole loop on a built-in, simulated sample: analyze it, then simulate under its law.",
            .example = "drover demo --out demo",
            .output = Output::folder,
            .analyses = true,
            .run = demo};
}

} // namespace drover
