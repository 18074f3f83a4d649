#include "app/command_run.h"

#include "ui/figures/figure_export.h"

#include <iostream>

namespace drover {

CommandRun::CommandRun(const Call& call, const Study& study, std::vector<std::filesystem::path> inputs, bool inFolders)
    : call_(call), evaluator_(study), out_(call.out, call.command, study, std::move(inputs)), inFolders_(inFolders) {}

void CommandRun::update(const Stage& stage, bool keepsPart) {
    ConsoleProgress progress;
    const Workspace space{progress, &out_, inFolders_};
    for (const Stage& input : stage.inputs(evaluator_.study()).stages) evaluator_.update(input, space);
    std::optional<InterruptOnSignal> interruption;
    if (keepsPart) interruption.emplace(progress);
    evaluator_.update(stage, space);
}

Chapter CommandRun::writeFiles(const Stage& stage) {
    Chapter chapter = Results{evaluator_, {stage}}.chapters().at(0);
    if (!inFolders_) chapter.folder.clear();
    ConsoleProgress progress;
    writeChapter(chapter, out_, chapter.folder, progress);
    return chapter;
}

void CommandRun::writeFigures(const Chapter& chapter) {
    if (chapter.figures.empty() || call_.figureFormats().empty()) return;
    withoutDisplay([&] {
        exportFigures(chapter.figures, out_, chapter.folder, call_.figureFormats(), evaluator_.study().settings);
    });
}

void CommandRun::finish(const Json& summary, const std::vector<Fact>& facts) {
    out_.finish();
    report(call_, summary, facts);
}

void CommandRun::deliver(const Stage& stage, bool keepsPart) {
    update(stage, keepsPart);
    const Chapter chapter = writeFiles(stage);
    writeFigures(chapter);
    finish(summaryOf(chapter), chapter.facts);
}

CommandRun::~CommandRun() {
    // They stay out of the summary, which depends only on the inputs.
    for (const Warning& warning : out_.movedAside()) std::cerr << "warning: " << warning.text << '\n';
}

} // namespace drover
