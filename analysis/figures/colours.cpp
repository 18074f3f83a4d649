#include "analysis/figures/colours.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace drover {

namespace {

Colour colourAmong(const std::array<std::uint32_t, 9>& stops, double position) {
    const double place = (position > 0 ? std::min(position, 1.0) : 0) * static_cast<double>(stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    Colour mixed;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const double channel = std::lerp(stops[below] >> shift & 0xFFU, stops[below + 1] >> shift & 0xFFU,
                                         place - static_cast<double>(below));
        mixed.rgb |= static_cast<std::uint32_t>(std::lround(channel)) << shift;
    }
    return mixed;
}

} // namespace

Colour scaleColour(double position) {
    return colourAmong({0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725},
                       position);
}

Colour divergingColour(double position) {
    // Cividis, by Nuñez, Anderton and Renslow 2018.
    return colourAmong({0x00224E, 0x1A386F, 0x434E6C, 0x61656F, 0x7D7C78, 0x9B9476, 0xBCAE6C, 0xDEC958, 0xFEE838},
                       position);
}

} // namespace drover
