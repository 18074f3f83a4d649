#pragma once

#include "analysis/figures/figure_settings.h"
#include "analysis/study/chapter.h"
#include "analysis/study/study.h"

#include <functional>
#include <memory>

namespace drover {

class Evaluator;
struct Stage;
struct Work;

/// A stage's result, of the type that its StageOf names. It never changes, so it can go to any thread.
using AnyResult = std::shared_ptr<const void>;

/// All that a result depends on. It is out of date when any of this changes, and a stage is given nothing else.
struct Inputs {
    Study study;               ///< only the parts that it reads
    std::vector<Stage> stages; ///< whose results it reads
    std::string other;         ///< stands for anything else
    /// `other` stands for all of them, in words that no release changes. So a kept result outlasts the version that
    /// made it.
    bool lasting = false;
};

/// One step from a Study to a result, declared once. Evaluation, "out of date", the cache, the files and the report
/// follow.
struct Stage {
    std::string name; ///< unique within a study
    std::function<Inputs(const Study&)> inputs;
    std::function<AnyResult(const Work&)> compute;

    std::filesystem::path folder; ///< of its files, below those of a study
    /// None while a result that it shows is missing or out of date. Empty for a stage that only feeds others.
    std::function<std::optional<Chapter>(const Evaluator&, const FigureSettings&)> chapter;

    /// For a result that is worth keeping beside a study. `encode` gives no bytes for one that is not.
    std::function<std::string(const AnyResult&)> encode;
    std::function<AnyResult(const std::string& bytes, const Work&)> decode;
    bool takesTurns = false; ///< it is so much work that only one such stage is worked on at a time
};

/// A stage whose result is a `Result`.
template <class Result>
struct StageOf : Stage {};

/// Where and how results are worked out, which changes none of them.
struct Workspace {
    Progress& progress;
    ResultFolder* out = nullptr;    ///< lets a stage write as it goes
    bool inFolders = false;         ///< each stage has its own folder below that
    std::filesystem::path journals; ///< where work that can be resumed is kept, if there is no `out`; may be empty
    /// Is shown a result as it grows, on any thread.
    std::function<void(const Stage&, AnyResult)> watch;
};

/// What a stage has to work with.
struct Work {
    const Stage& stage;
    const Study& study;
    const Workspace& space;
    Progress& progress;
    std::map<std::string, AnyResult> results;

    /// Of a stage among the inputs.
    template <class Result>
    std::shared_ptr<const Result> of(const StageOf<Result>& input) const {
        return std::static_pointer_cast<const Result>(results.at(input.name));
    }

    /// Of the stage's files, below `space.out`.
    std::filesystem::path folder() const { return space.inFolders ? stage.folder : ""; }

    /// Where the runs of a sweep are kept, `below` the stage's own folder if it has one; empty for nowhere.
    std::filesystem::path journalOf(const Sweep& sweep, const std::filesystem::path& below = {}) const;

    void show(AnyResult soFar) const {
        if (space.watch) space.watch(stage, std::move(soFar));
    }
};

template <class Result>
std::shared_ptr<const Result> shared(Result result) {
    return std::make_shared<const Result>(std::move(result));
}

} // namespace drover
