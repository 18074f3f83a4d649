#pragma once

#include "core/tracks/tracks.h"

#include <vector>

namespace drover {

/// The parts of a recording that are held out, one after another, from whatever learns from the rest.
struct Folds {
    std::uint32_t count = 0;
    bool areTrials = false;
    std::vector<std::uint32_t> ofFrame; ///< `count` for a frame that is never held out

    /// The trials, dealt round into four folds at most; of a single trial, its quarters.
    static Folds of(const Tracks& tracks);
    /// One fold, of the trials that are marked.
    static Folds ofTrials(const Tracks& tracks, const std::vector<bool>& heldOut);
    /// As many folds of `other`, where these are of `own`. Trials of one name share their fold.
    Folds appliedTo(const Tracks& other, const Tracks& own) const;
};

} // namespace drover
