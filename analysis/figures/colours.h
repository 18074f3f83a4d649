#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace drover {

struct Colour {
    std::uint32_t rgb = 0; ///< 0xRRGGBB
};

/// The perceptually even viridis scale (van der Walt and Smith), from 0 to 1. It has no grey and no white.
Colour scaleColour(double position);
/// From blue at 0 through white to red at 1, for a difference.
Colour divergingColour(double position);

/// After Okabe and Ito: colours that stay apart for colour-blind readers, on a light or a dark ground.
namespace ink {
inline constexpr Colour blue{0x1F87C9};
inline constexpr Colour vermilion{0xD55E00};
inline constexpr Colour green{0x009E73};
inline constexpr Colour purple{0xCC79A7};
inline constexpr Colour grey{0x888888};

/// For the `index`th of several series.
constexpr Colour cycle(std::size_t index) {
    constexpr std::array all{blue, vermilion, green, purple, Colour{0xE69F00}, grey};
    return all[index % all.size()];
}
} // namespace ink

} // namespace drover
