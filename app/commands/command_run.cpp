#include "app/commands/command_run.h"

#include "analysis/recording/version.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/study_sources.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

namespace drover {

OutputFile writtenFile(std::string name, std::filesystem::path path) {
    return textFile(std::move(name), [path = std::move(path)] { return readBytes(path, UINTMAX_MAX); });
}

void refuseIdleSettings(const Call& call, const Evaluator& evaluator) {
    for (const Assignment& given : call.assignments()) {
        const std::string key = given.key.substr(given.key.rfind(':') + 1);
        std::size_t holders = 0;
        Warnings idle;
        for (const auto& [set, entries] :
             {std::pair{DataSet::first, &evaluator.study().recordings}, {DataSet::second, &evaluator.study().other}}) {
            for (const RecordingEntry& entry : *entries) {
                const auto read = evaluator.latest(recordingStage(entry.label(), set));
                if (!entry.settings.contains(key) || (read && read->tracks.simulated && set == DataSet::second))
                    continue;
                ++holders;
                if (!read) continue;
                const auto said = std::ranges::find_if(read->warnings, [&](const Warning& one) {
                    return one.setting == key && isAmong(one.code, warning::idleSettings);
                });
                if (said != read->warnings.end()) idle.push_back({.text = read->name + ": " + said->text});
            }
        }
        if (holders > 0 && idle.size() == holders)
            throw UsageError(fmt::format("{} So {} has no effect. Correct it, or leave it out.", idle[0].text, key));
    }
}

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
    refuseIdleSettings(call_, evaluator_);
    bringUpToDate(stage, keepsPart);
}

Chapter CommandRun::writeFiles(const Stage& stage) {
    Chapter chapter = Results{evaluator_, {stage}}.chapters().at(0);
    if (!inFolders_) chapter.folder.clear();
    for (const OutputFile& file : chapter.files) {
        const std::string name = (chapter.folder / file.name).generic_string();
        files_.push_back(out_ ? writtenFile(name, out_->path() / name) : OutputFile{name, file.write});
    }
    for (const Figure& figure : chapter.figures)
        figures_.emplace_back(figure).name = (chapter.folder / figure.name).generic_string();
    if (out_)
        call_.host->watch([&](Progress& progress) { writeChapter(chapter, *out_, chapter.folder, progress); }, false);
    return chapter;
}

void CommandRun::writeFigures(const Chapter& chapter) {
    if (out_) call_.host->drawFigures(call_, chapter, evaluator_.study(), *out_);
}

Answer CommandRun::finish(Json summary, std::vector<Fact> facts) {
    if (out_) out_->finish();
    return {.summary = std::move(summary),
            .facts = std::move(facts),
            .study = evaluator_.study(),
            .files = files_,
            .figures = figures_};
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
