#pragma once

#include <QColor>

namespace drover {

/// The perceptually even viridis scale (van der Walt and Smith), from 0 to 1. It has no grey and no white.
QColor scaleColour(double position);

/// After Okabe and Ito: colours that stay apart for colour-blind readers, on a light or a dark ground.
namespace ink {
inline constexpr QColor blue{0x1F, 0x87, 0xC9};
inline constexpr QColor vermilion{0xD5, 0x5E, 0x00};
inline constexpr QColor green{0x00, 0x9E, 0x73};
inline constexpr QColor purple{0xCC, 0x79, 0xA7};
inline constexpr QColor grey{0x88, 0x88, 0x88};
} // namespace ink

inline QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

} // namespace drover
