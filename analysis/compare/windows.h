#pragma once

#include "core/base/unit.h"
#include "core/tracks/tracks.h"

namespace drover {

/// One number that describes how a herd moves in a short window of time.
struct WindowFeature {
    std::string name;
    std::string label; ///< as part of a sentence
    Unit unit;
    bool reported = false; ///< in a comparison's table, besides what the classifier makes of it

    std::string unitIn(const Units& units) const {
        return unit.dimension == Dimension() ? unit.symbol : units.labelOf(unit.dimension);
    }
};

inline constexpr std::size_t featureCount = 29;
const std::array<WindowFeature, featureCount>& windowFeatures();
std::size_t featureNamed(std::string_view name);

struct WindowShape {
    double interval = 0.5; ///< between the positions that are used
    std::size_t steps = 10;

    /// Five seconds at two positions a second, or less if the recording would give under 40 windows.
    static WindowShape suiting(const Tracks& tracks);
};

struct Window {
    std::array<double, featureCount> features{}; ///< those of the dog are NaN without one
    std::uint32_t part = 0;                      ///< as in Parts
    double followed = 1;                         ///< the share of the animals at its start that are seen throughout
};

/// Windows that overlap by half, of the animals that are seen throughout. None without identities. Each position is
/// first given a normal error of `jitter`. With `byParts`, no window lies in two parts.
std::vector<Window> windowsOf(const Tracks& tracks, const WindowShape& shape, double jitter = 0, bool byParts = true);

} // namespace drover
