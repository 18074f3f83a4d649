#pragma once

#include "core/world/view.h"

#include <algorithm>
#include <optional>

namespace drover {

// What several herd models sense in the same way.

struct Threat {
    double fear = 0;          ///< from 0 to 1
    Vec2 away;                ///< a unit vector, or zero
    const Dog* dog = nullptr; ///< the nearest, if it is sensed now

    /// For a model with a sharp flight zone: lingering fear counts until it has fallen by 1/e.
    bool alarms() const { return fear > 1 / std::numbers::e; }
};

/// `now`, or what lingers of an earlier threat if that is greater. Keeps the result in `next`.
Threat withMemory(const View& view, std::size_t slot, const Threat& now, HerdState& next);
/// Full fear of the dogs within `range`, which a bold animal shortens; nearer dogs count for more.
Threat threatWithin(const View& view, std::size_t slot, double range);
inline Threat senseDogs(const View& view, std::size_t slot, double range, HerdState& next) {
    return withMemory(view, slot, threatWithin(view, slot, range), next);
}

/// The unit direction away from the animals nearer than `distance`; none if there are none.
std::optional<Vec2> awayFromCrowd(const View& view, std::size_t slot, double distance);
/// From a neighbour to the animal. Two on one spot part along a line that their ids decide.
Vec2 awayFrom(const View& view, std::size_t slot, const Neighbour& other);

/// `heading` turned towards `wanted` by at most `limit` radians; unchanged if `wanted` is zero.
inline Vec2 turnedTowards(Vec2 heading, Vec2 wanted, double limit) {
    return unit(turned(heading, std::clamp(angleBetween(heading, unit(wanted, heading)), -limit, limit)));
}

} // namespace drover
