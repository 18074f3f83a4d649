#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace drover {

struct Colour {
    std::uint32_t rgb = 0; ///< 0xRRGGBB

    bool operator==(const Colour&) const = default;
};

/// The perceptually even viridis scale (van der Walt and Smith), from 0 to 1. It has no grey and no white.
Colour scaleColour(double position);
/// For a difference: from blue at 0 through grey to yellow at 1. It grows lighter all the way, so its sign shows in
/// grey.
Colour divergingColour(double position);

/// Their lightnesses (CIE L*) lie 10 or more apart, so they differ in grey and for colour-blind readers.
namespace ink {
inline constexpr Colour green{0x0F4437};
inline constexpr Colour blue{0x1A5DA6};
inline constexpr Colour grey{0x787878};
inline constexpr Colour vermilion{0xE8701F};
inline constexpr Colour purple{0xDDA0CB};
inline constexpr Colour yellow{0xF2D04F};
inline constexpr Colour black{0x141414}; ///< for what is no series, such as a fence
inline constexpr std::array all{blue, vermilion, green, purple, grey, yellow};

/// For the `index`th of several series.
constexpr Colour cycle(std::size_t index) {
    return all[index % all.size()];
}
} // namespace ink

} // namespace drover
