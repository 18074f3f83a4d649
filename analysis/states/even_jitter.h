#pragma once

#include "core/tracks/tracks.h"

#include <optional>

namespace drover {

/// Tracks in which every animal's position shakes alike.
struct EvenJitter {
    Tracks tracks;
    double jitter = 0;

    /// If some animals shake over twice as much as others, as collars may, the others get as much added. Otherwise a
    /// standing animal with a poor collar would pass for a walking one. None if they are alike already.
    static std::optional<EvenJitter> of(const Tracks& recorded);
};

} // namespace drover
