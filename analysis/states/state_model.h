#pragma once

#include "analysis/states/hidden_markov.h"
#include "core/base/progress.h"

namespace drover {

/// The behavioural states that the steps and turns of a recording show.
struct StateModel {
    std::int64_t frames = 1; ///< of a step, in frame numbers
    double stepTime = 1;
    HiddenMarkov chain;

    /// With as many states as predict held-out steps better and differ plainly, or else the `wanted` number. None if
    /// too few steps can be followed.
    static std::optional<StateModel> of(const Tracks& tracks, const Selection& selection, double jitter,
                                        std::optional<int> wanted, Progress& progress);

    /// Such as "standing" and "moving", the slowest first.
    std::vector<std::string> names() const;
};

/// The shortest step, in frame numbers, that lasts a tenth of a second, takes the fastest animals well beyond the
/// `jitter`, and does not lie within a stretch that was interpolated.
std::int64_t framesOfAStep(const Tracks& tracks, const Selection& selection, double jitter);

} // namespace drover
