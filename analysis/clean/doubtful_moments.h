#pragma once

#include "analysis/recording/recording.h"

namespace drover {

/// A moment at which a track may need mending.
struct DoubtfulMoment {
    std::uint32_t frame = 0;  ///< index into Tracks::frames
    std::uint32_t animal = 0; ///< index into Tracks::animals
    std::string_view what;    ///< follows the animal's name in a sentence

    auto operator<=>(const DoubtfulMoment&) const = default;
};

/// Jumps, gaps, and tracks that begin or end in the middle of a clip, in the order of the frames.
std::vector<DoubtfulMoment> doubtfulMomentsOf(const Recording& recording);

} // namespace drover
