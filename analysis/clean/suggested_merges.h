#pragma once

#include "analysis/recording/recording.h"

namespace drover {

/// That a track which ends goes on as one that begins later.
struct SuggestedMerge {
    /// An end of a track.
    struct End {
        std::uint32_t animal = 0; ///< index into Tracks::animals
        std::uint32_t frame = 0;  ///< index into Tracks::frames
    };

    End earlier;
    End later;
    double chance = 0;
};

/// For one clip of a recording with ids, the likeliest first. Each end is in only one, and none is of ids that the user
/// has kept apart.
std::vector<SuggestedMerge> mergesSuggestedFor(const Recording& recording, const Clip& clip);

} // namespace drover
