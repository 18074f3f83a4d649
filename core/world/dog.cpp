#include "core/world/dog.h"

#include <algorithm>

namespace drover {

Vec2 DogPath::at(double time) const {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (after == 0) return positions.front();
    if (after == times.size()) return positions.back();
    const double share = (time - times[after - 1]) / (times[after] - times[after - 1]);
    return positions[after - 1] + share * (positions[after] - positions[after - 1]);
}

} // namespace drover
