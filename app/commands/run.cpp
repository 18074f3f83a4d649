#include "analysis/stages/stage_registry.h"
#include "analysis/study/study_file.h"
#include "app/commands/command_run.h"

namespace drover {

namespace {

void findSources(Study& study, const std::filesystem::path& file, const Call& call) {
    for (const std::string& place : call.every("--relink")) {
        relinkIn(study, place);
        relinkIn(study, std::filesystem::absolute(place).parent_path()); // it may name the data itself
    }
    relinkIn(study, absolute(file).parent_path());
    if (const auto lost = missingSources(study); !lost.empty())
        throw Error(file.string() + ": its data " + lost[0].filename().string() + " is missing from " +
                    lost[0].parent_path().string() +
                    ", where the study's relative path leads. Name the folder that it is in now with --relink.");
}

Answer runStudy(const Call& call) {
    const std::filesystem::path file = call.arguments[0];
    OpenedStudy opened = loadStudy(file);
    Study& study = opened.study;
    study.assign(call.assignments());
    findSources(study, file, call);
    append(opened.warnings, call.watched([&](Progress& progress) { return verifySources(study, progress); }));

    CommandRun run(call, study, {file}, true);
    if (const auto bundle = call.option("--bundle"))
        call.host->watch([&](Progress& progress) { exportBundle(study, *bundle, file.stem().string(), progress); },
                         false);
    // Results under other settings than the saved ones are not kept, and those that are kept lack a script's measures.
    const bool keeps = call.assignments().empty() && !call.out.empty();
    if (!hasUserMeasures()) run.evaluator().setCache(keeps ? cacheOf(study, file) : ResultCache(file, {}));
    const std::vector<Stage> stages = stagesOf(study);
    std::vector<Fact> facts;
    for (const Stage& stage : stages) {
        run.update(stage);
        facts.push_back({"Rebuilt", run.writeFiles(stage).title});
    }
    const Results results{run.evaluator(), stages};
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
                    {"--bundle", "FOLDER", "Also gather the study and its data in this new folder."}},
        .run = runStudy};
}

} // namespace drover
