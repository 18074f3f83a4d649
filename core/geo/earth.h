#pragma once

#include "core/base/vec2.h"

namespace drover {

// A place on Earth is a longitude (x) and a latitude (y) in degrees, on WGS 84. Metres are east and north of an origin,
// in the azimuthal equidistant projection about it.

/// Metres within which that projection's lengths err by under 0.005 %.
inline constexpr double radiusOfASite = 100'000;

Vec2 projected(Vec2 degrees, Vec2 origin);
Vec2 unprojected(Vec2 metres, Vec2 origin);
/// The origin about which `degrees` are these `metres`, to a centimetre.
Vec2 originOf(Vec2 degrees, Vec2 metres);

inline bool isOnEarth(Vec2 degrees) {
    return std::abs(degrees.x) <= 360 && std::abs(degrees.y) <= 90;
}

} // namespace drover
