#pragma once

#include "analysis/study/result_cache.h"
#include "analysis/study/stage.h"

namespace drover {

/// A Study and what has been worked out of it. Commands, the window and the report all get their results here.
/// A copy shares the results, and can go to another thread.
class Evaluator {
public:
    explicit Evaluator(Study study = {}) : study_(std::move(study)) {}

    const Study& study() const { return study_; }
    /// The results stay. Those whose inputs have changed are out of date.
    void setStudy(Study study);
    void setCache(std::optional<ResultCache> cache) { cache_ = std::move(cache); }

    /// Tells the stage's present inputs from any others.
    const std::string& keyOf(const Stage& stage) const { return keysOf(stage).key; }
    /// Where a cache has its result. Unlike the key, it is the same whether or not what it rests on was cut short.
    const std::string& slotOf(const Stage& stage) const { return keysOf(stage).slot; }
    /// Of the stages, and of all that they need.
    std::set<std::string> slotsBehind(std::span<const Stage> stages) const;
    bool isFresh(const Stage& stage) const;
    bool isCached(const Stage& stage) const {
        return cache_ && !redone_.contains(stage.name) && cache_->has(slotOf(stage), keyOf(stage));
    }
    /// Its result is up to date, but the user stopped the work on it.
    bool isCutShort(const Stage& stage) const {
        return isFresh(stage) && entries_.at(stage.name).origin == Origin::cutShort;
    }
    /// Whether the latest results of `a` and `b` come from one result of `source`.
    bool shareSource(const Stage& a, const Stage& b, const Stage& source) const;

    /// Null if there is none, though it may be out of date.
    template <class Result>
    std::shared_ptr<const Result> latest(const StageOf<Result>& stage) const {
        const auto found = entries_.find(stage.name);
        return found == entries_.end() ? nullptr : std::static_pointer_cast<const Result>(found->second.result);
    }

    /// Null unless it is up to date.
    template <class Result>
    std::shared_ptr<const Result> fresh(const StageOf<Result>& stage) const {
        return isFresh(stage) ? latest(stage) : nullptr;
    }

    /// Brings the stage and all that it needs up to date, from the cache where it can.
    void update(const Stage& stage, const Workspace& space);

    template <class Result>
    std::shared_ptr<const Result> evaluate(const StageOf<Result>& stage, const Workspace& space) {
        update(stage, space);
        return latest(stage);
    }

    /// Takes a result that was made elsewhere, such as a live run, as up to date. It is never cached.
    void put(const Stage& stage, AnyResult result);
    /// Takes a copy's result, unless that is out of date and its own is not.
    void take(const Stage& stage, const Evaluator& copy);
    void forget(const Stage& stage);
    /// Forgets it, and has the next `update` work it out though the cache has it.
    void redo(const Stage& stage);
    /// Writes the results of the stage and of all that it needs to the cache as they are, even those that were cut
    /// short.
    void store(const Stage& stage) const;

private:
    enum class Origin : std::uint8_t { inputs, cutShort, elsewhere };

    struct Keys {
        std::string key;
        std::string slot;
    };

    struct Entry {
        AnyResult result;
        std::string key;
        Origin origin = Origin::inputs;
        std::string variant;                         ///< tells apart results that their inputs do not decide
        std::map<std::string, std::string> madeFrom; ///< the keys of it and of all stages behind it, by name
    };

    const Keys& keysOf(const Stage& stage) const;
    bool restore(const Stage& stage, const Work& work);
    /// `bytes` stand for a result that was cut short.
    void keep(const Stage& stage, AnyResult result, Origin origin, const std::string& bytes = {});
    /// Unless it is `saving`, only a whole result is written, and never over another whole one.
    void write(const Stage& stage, bool saving) const;

    Study study_;
    std::map<std::string, Entry> entries_;
    std::optional<ResultCache> cache_;
    std::set<std::string> redone_;
    mutable std::map<std::string, Keys> keys_;
};

/// Some stages of an evaluated study, to be shown or written.
struct Results {
    Evaluator evaluator;
    std::vector<Stage> stages;

    /// Of those that are up to date. Their figures have the study's settings, or else those `ofSheet`.
    std::vector<Chapter> chapters(const Settings* ofSheet = nullptr) const;
    /// Of all chapters, under names that differ.
    std::vector<Figure> figures(const Settings& ofSheet) const;
};

} // namespace drover
