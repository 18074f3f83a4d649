#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// What a scale and a frame rate make of the animals, so that a wrong one shows at once. Each is a median, or NaN.
struct ScaleCheck {
    double bodyLength = missing;
    double speed = missing;

    /// It looks at a sample, so it is quick for any size.
    static ScaleCheck of(const Tracks& tracks);
    /// "The animals are 1.1 m long, and move at 0.4 m/s."; empty if neither is known.
    std::string sentence(const Units& units) const;
};

} // namespace drover
