#pragma once

#include "core/tracks/tracks.h"

#include <unordered_map>

namespace drover {

/// The times when animals of one trial stood nearest to a spot, in another clip or long before or after. They share
/// its ground with the animal that is there now, but that cannot have sensed them.
struct Passages {
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Passage {
        std::uint32_t frame = none; ///< an index
        std::uint32_t row = 0;
    };

    std::array<Passage, 5> nearest; ///< nearest first; the first one's herd are the strangers
};

using PassagesByFrame = std::unordered_map<std::size_t, std::vector<Passages>>; ///< for each of its herd

/// For each herd row of some `frames`, the passages among those frames that are at least `apart` from it in time. The
/// animal's own must be five times as far off, as they would give away what it did next.
PassagesByFrame passagesOf(const Tracks& tracks, std::span<const std::size_t> frames, double apart);

} // namespace drover
