#include "app/commands/command_run.h"

#include "analysis/recording/version.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/study_sources.h"

namespace drover {

CommandRun::CommandRun(const Call& call, const Study& study, std::vector<std::filesystem::path> inputs, bool inFolders)
    : call_(call), evaluator_(study), inFolders_(inFolders) {
    if (call.out.empty()) return;
    out_.emplace(call.out, call.command, study, std::move(inputs));
    const std::vector<Stage> tracking = trackingStagesOf(study);
    if (tracking.empty()) return;
    Study verified = study;
    if (study.checksums.empty()) call.watched([&](Progress& progress) { return verifySources(verified, progress); });
    evaluator_.setStudy(std::move(verified));
    evaluator_.setCache(
        ResultCache(out_->path() / ".drover-tracking" / sourceFingerprint(), evaluator_.slotsBehind(tracking)));
    if (call.arguments.empty() || !isStudyFile(call.arguments[0])) return;
    Evaluator saved(evaluator_.study());
    saved.setCache(ResultCache(cacheFolderOf(call.arguments[0]), {}));
    for (const Stage& stage : tracking) {
        if (!saved.isCached(stage)) continue;
        call.host->watch([&](Progress& progress) { saved.update(stage, {progress}); }, false);
        evaluator_.take(stage, saved);
        evaluator_.store(stage);
    }
}

void CommandRun::update(const Stage& stage, bool keepsPart) {
    const auto bringUpToDate = [this](const Stage& one, bool keeps) {
        call_.host->watch([&](Progress& progress) { evaluator_.update(one, {progress, out(), inFolders_}); }, keeps);
    };
    for (const Stage& input : stage.inputs(evaluator_.study()).stages) bringUpToDate(input, false);
    bringUpToDate(stage, keepsPart);
}

Chapter CommandRun::writeFiles(const Stage& stage) {
    Chapter chapter = Results{evaluator_, {stage}}.chapters().at(0);
    if (!inFolders_) chapter.folder.clear();
    for (const OutputFile& file : chapter.files)
        files_.push_back({(chapter.folder / file.name).generic_string(), file.write});
    if (out_)
        call_.host->watch([&](Progress& progress) { writeChapter(chapter, *out_, chapter.folder, progress); }, false);
    return chapter;
}

void CommandRun::writeFigures(const Chapter& chapter) {
    if (out_) call_.host->drawFigures(call_, chapter, evaluator_.study(), *out_);
}

Answer CommandRun::finish(Json summary, std::vector<Fact> facts) {
    if (out_) out_->finish();
    return {std::move(summary), std::move(facts), evaluator_.study(), files_};
}

Answer CommandRun::deliver(const Stage& stage, bool keepsPart) {
    update(stage, keepsPart);
    const Chapter chapter = writeFiles(stage);
    writeFigures(chapter);
    return finish(summaryOf(chapter), chapter.facts);
}

CommandRun::~CommandRun() {
    // They stay out of the summary, which depends only on the inputs.
    for (const Warning& warning : out_ ? out_->movedAside() : Warnings()) call_.host->warn(warning);
}

} // namespace drover
