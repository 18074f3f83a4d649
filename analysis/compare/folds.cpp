#include "analysis/compare/folds.h"

#include <algorithm>
#include <map>

namespace drover {
namespace {

constexpr std::uint32_t mostFolds = 4;

template <class FoldOfTrial>
Folds foldsByTrial(const Tracks& tracks, std::uint32_t count, const FoldOfTrial& foldOf) {
    Folds folds{count, true};
    for (const Frame& frame : tracks.frames) folds.ofFrame.push_back(foldOf(tracks.clips[frame.clip].trial));
    return folds;
}

Folds dealtInto(const Tracks& tracks, std::uint32_t count) {
    if (tracks.trials.size() >= count)
        return foldsByTrial(tracks, count, [count](std::uint32_t trial) { return trial % count; });
    Folds folds{count};
    for (std::size_t f = 0; f < tracks.frames.size(); ++f)
        folds.ofFrame.push_back(static_cast<std::uint32_t>(count * f / tracks.frames.size()));
    return folds;
}

} // namespace

Folds Folds::of(const Tracks& tracks) {
    const auto trials = static_cast<std::uint32_t>(tracks.trials.size());
    return dealtInto(tracks, trials > 1 ? std::min(trials, mostFolds) : mostFolds);
}

Folds Folds::ofTrials(const Tracks& tracks, const std::vector<bool>& heldOut) {
    return foldsByTrial(tracks, 1, [&](std::uint32_t trial) { return heldOut[trial] ? 0U : 1U; });
}

Folds Folds::appliedTo(const Tracks& other, const Tracks& own) const {
    std::map<std::string, std::uint32_t> byName;
    for (const Clip& clip : own.clips) byName[own.trials[clip.trial]] = ofFrame[clip.firstFrame];
    if (!areTrials || other.trials.size() < count ||
        !std::ranges::all_of(other.trials, [&](const std::string& name) { return byName.contains(name); }))
        return dealtInto(other, count);
    return foldsByTrial(other, count, [&](std::uint32_t trial) { return byName.at(other.trials[trial]); });
}

} // namespace drover
