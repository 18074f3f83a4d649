#pragma once

#include <QColor>
#include <array>

namespace drover {

/// The perceptually even viridis scale (van der Walt and Smith), from 0 to 1. It has no grey and no white.
QColor scaleColour(double position);
/// From blue at 0 through white to red at 1, for a difference.
QColor divergingColour(double position);

/// After Okabe and Ito: colours that stay apart for colour-blind readers, on a light or a dark ground.
namespace ink {
inline constexpr QColor blue{0x1F, 0x87, 0xC9};
inline constexpr QColor vermilion{0xD5, 0x5E, 0x00};
inline constexpr QColor green{0x00, 0x9E, 0x73};
inline constexpr QColor purple{0xCC, 0x79, 0xA7};
inline constexpr QColor grey{0x88, 0x88, 0x88};

/// For the `index`th of several series.
constexpr QColor cycle(std::size_t index) {
    constexpr std::array all{blue, vermilion, green, purple, QColor(0xE6, 0x9F, 0x00), grey};
    return all[index % all.size()];
}
} // namespace ink

inline QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

} // namespace drover
