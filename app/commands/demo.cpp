#include "analysis/law/sentences.h"
#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/study/sample_recording.h"
#include "app/commands/command_run.h"

namespace drover {

namespace {

Answer demo(const Call& call) {
    Study study = call.studyOfData();
    CommandRun run(call, study, {}, true);
    std::vector<Chapter> chapters;
    const auto add = [&](const Stage& stage) {
        run.update(stage);
        run.writeFigures(chapters.emplace_back(run.writeFiles(stage)));
    };
    add(checksStage());

    const AnalysedRecording sample = *run.evaluator().fresh(analysisStage());
    if (!sample.analysis->law) throw Error(sample.analysis->whyNoLaw);
    study.likeData = true;
    study.scenario.setLaw(lawSettings(lawFrom(*sample.analysis->law, *sample.analysis, *sample.recording)));
    run.evaluator().setStudy(study);
    add(simulationAnalysisStage());

    const Json summary = summaryOf(chapters, chapters[1].warnings);
    if (run.out() != nullptr) run.out()->writeLast("summary.json", toText(summary));
    std::vector<Fact> facts = chapters[0].facts;
    facts.insert(facts.begin() + 1,
                 {"Planted", "input noise of " + formulaOf(plantedLaw.line) + "; jostling adds to what is measured"});
    if (const auto& feedback = run.evaluator().fresh(simulationStage())->feedback)
        facts.push_back({"Fed back", feedback->sentence()});
    return run.finish(summary, facts);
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
