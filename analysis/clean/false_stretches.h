#pragma once

#include "analysis/clean/paths.h"
#include "core/base/error.h"

namespace drover {

/// Some rows that are not where their animal was.
struct FalseRows {
    std::string cause; ///< follows "rows with"
    std::vector<std::uint32_t> rows;
    Warnings warnings;
};

/// The short stretches of a track that are reached and left at over 100 m/s, and lie over a kilometre from its longest
/// one.
FalseRows farStretchesOf(const Tracks& tracks, std::span<const Step> steps);

/// Positions that repeat the one before while the animal walks on, as the steps after them show. If many repeat but
/// that does not show, there is only a warning.
FalseRows heldPositionsOf(const Tracks& tracks, std::span<const Step> steps);

/// The last stretch of a track that lies still for half an hour or more while the herd goes far away.
FalseRows droppedCollarsOf(const Tracks& tracks);

} // namespace drover
