#include "analysis/stages/bundle.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "app/commands/command_run.h"

namespace drover {

namespace {

Answer runStudy(const Call& call) {
    const std::filesystem::path file = call.arguments[0];
    OpenedStudy opened = call.savedStudy();
    Study& study = opened.study;
    const auto bundle = call.option("--bundle");
    if (bundle) requireRoomForABundle(*bundle);
    append(opened.warnings, call.watched([&](Progress& progress) { return verifySources(study, progress); }));

    CommandRun run(call, study, {file}, true);
    // Results under other settings than the saved ones are not kept, and those that are kept lack a script's measures.
    const bool keeps = call.assignments().empty() && !call.out.empty();
    if (!hasUserMeasures())
        run.evaluator().setCache(keeps ? cacheOf(study, file) : ResultCache(cacheFolderOf(file), {}));
    const std::vector<Stage> stages = stagesOf(study);
    std::vector<Fact> facts;
    for (const Stage& stage : stages) {
        run.update(stage);
        facts.push_back({"Rebuilt", run.writeFiles(stage).title});
    }
    const Results results{run.evaluator(), stages};
    if (bundle) {
        call.host->watch(
            [&](Progress& progress) { exportBundle(results.evaluator, *bundle, file.stem().string(), progress); },
            false);
        call.host->drawBundle(results, *bundle);
    }
    if (run.out() == nullptr) return run.finish(summaryOf(results.chapters(), opened.warnings), facts);
    return run.finish(call.host->finishStudy(call, results, file.stem().string(), opened.warnings, *run.out()), facts);
}

} // namespace

Command runCommand() {
    return {
        .name = "run",
        .summary = "Rebuild every result of a saved study, with a report.",
        .example = "drover run paper.drover --figures pdf --out results",
        .argument = "STUDY",
        .argumentHelp = "A .drover file that the window saved.",
        .fewestArguments = 1,
        .mostArguments = 1,
        .output = Output::folder,
        .options = {{"--relink", "FOLDER", "Look here for data that is no longer where the study has it. Repeatable."},
                    {"--bundle", "FOLDER",
                     "Also gather the study, its data, its tracks and its figures in this new folder."}},
        .run = runStudy};
}

} // namespace drover
