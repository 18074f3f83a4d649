#pragma once

#include "analysis/study/evaluator.h"
#include "analysis/study/result_folder.h"
#include "app/commands/command.h"

namespace drover {

/// A command that evaluates a study into its --out folder, if it has one. That is tried before any work is done.
/// What it tracks stays there too, so that the next command with that folder need not track it again.
class CommandRun {
public:
    /// `inputs` are the files that were read besides the study's data.
    CommandRun(const Call& call, const Study& study, std::vector<std::filesystem::path> inputs = {},
               bool inFolders = false);

    /// Says which files were moved aside, even after a failure.
    ~CommandRun();
    CommandRun(const CommandRun&) = delete;
    CommandRun& operator=(const CommandRun&) = delete;

    Evaluator& evaluator() { return evaluator_; }
    /// Null if nothing is to be written.
    ResultFolder* out() { return out_ ? &*out_ : nullptr; }

    /// Ctrl+C ends a stage that `keepsPart` with what it has.
    void update(const Stage& stage, bool keepsPart = false);
    /// Writes the files of a stage that is up to date, and returns its chapter.
    Chapter writeFiles(const Stage& stage);
    void writeFigures(const Chapter& chapter);
    /// Tidies the folder.
    Answer finish(Json summary, std::vector<Fact> facts);

    /// All of those, for a command that has one stage.
    Answer deliver(const Stage& stage, bool keepsPart = false);

private:
    const Call& call_;
    Evaluator evaluator_;
    std::optional<ResultFolder> out_;
    bool inFolders_;
    std::vector<OutputFile> files_;
    std::vector<Figure> figures_;
};

/// Stands for a file that has been written, so that it is not made again.
OutputFile writtenFile(std::string name, std::filesystem::path path);

/// Throws UsageError if a setting of the call did nothing for any recording that has it. In a saved study or in the
/// window, where the recordings may have changed since it was set, that is only a warning.
void refuseIdleSettings(const Call& call, const Evaluator& evaluator);

/// The result of one stage, for a command that writes no folder.
template <class Result>
std::shared_ptr<const Result> evaluated(const Call& call, const Study& study, const StageOf<Result>& stage) {
    Evaluator evaluator(study);
    auto result = call.watched([&](Progress& progress) { return evaluator.evaluate(stage, {progress}); });
    refuseIdleSettings(call, evaluator);
    return result;
}

} // namespace drover
