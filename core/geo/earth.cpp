#include "core/geo/earth.h"

#include <GeographicLib/AzimuthalEquidistant.hpp>

namespace drover {
namespace {

const GeographicLib::AzimuthalEquidistant& projection() {
    static const GeographicLib::AzimuthalEquidistant onWgs84;
    return onWgs84;
}

} // namespace

Vec2 projected(Vec2 degrees, Vec2 origin) {
    Vec2 metres;
    projection().Forward(origin.y, origin.x, degrees.y, degrees.x, metres.x, metres.y);
    return metres;
}

Vec2 unprojected(Vec2 metres, Vec2 origin) {
    Vec2 degrees;
    projection().Reverse(origin.y, origin.x, metres.x, metres.y, degrees.y, degrees.x);
    return degrees;
}

Vec2 originOf(Vec2 degrees, Vec2 metres) {
    Vec2 origin = degrees;
    for (int round = 0; round < 8; ++round) origin = unprojected(projected(degrees, origin) - metres, origin);
    return Vec2{std::round(1e7 * origin.x), std::round(1e7 * origin.y)} / 1e7;
}

} // namespace drover
