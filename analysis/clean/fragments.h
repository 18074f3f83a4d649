#pragma once

#include "analysis/recording/footage_link.h"

#include <span>
#include <vector>

namespace drover {

/// An animal in one frame, on the ground.
struct Sight {
    std::uint32_t frame = 0; ///< index into Fragments::times
    std::uint32_t tag = 0;   ///< the caller's
    Vec2 place;
    BodyShape body;
    Coat coat{};
    bool isAtEdge = false;      ///< of the picture, where animals come and go
    bool followsAGuess = false; ///< the join before it may well be wrong
};

/// A track, in the order of time. It has at least one sight.
struct Fragment {
    std::vector<Sight> sights;
    int kind = 0; ///< only those of one kind can be one animal
};

/// The tracks of one clip.
struct Fragments {
    std::vector<double> times;
    std::vector<Fragment> tracks;
};

/// One track up to some frame, and one from a later frame on.
struct Bridge {
    std::span<const Sight> before;
    std::span<const Sight> after;

    std::uint32_t frames() const { return after.front().frame - before.back().frame; }
};

} // namespace drover
