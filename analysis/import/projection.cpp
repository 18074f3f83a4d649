#include "analysis/import/projection.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"

#include <GeographicLib/AzimuthalEquidistant.hpp>
#include <fmt/format.h>

namespace drover {

void projectToMetres(Recording& recording) {
    std::vector<Vec2>& points = recording.tracks.position;
    // Medians, so that a wild fix cannot move the centre. Longitudes are taken round the circle from the first.
    std::vector<double> east(points.size());
    std::vector<double> north(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        east[i] = std::remainder(points[i].x - points[0].x, 360);
        north[i] = points[i].y;
    }
    const auto tidy = [](double degrees) { return std::round(1e4 * degrees) / 1e4; };
    const Vec2 centre{tidy(std::remainder(points[0].x + median(east), 360)), tidy(median(north))};
    const GeographicLib::AzimuthalEquidistant projection;
    parallelFor(points.size(), 4096, [&](std::size_t begin, std::size_t end) {
        for (Vec2& point : std::span(points).subspan(begin, end - begin))
            projection.Forward(centre.y, centre.x, point.y, point.x, point.x, point.y);
    });
    recording.conventions.geographic = false;
    recording.tracks.units.inFile.origin = centre;
    recording.understood.push_back(
        fmt::format("x and y are metres east and north of latitude {}, longitude {}", centre.y, centre.x));
}

Vec2 fromFileAxes(Vec2 point, const FileAxes& axes) {
    point = {axes.factor.x * point.x, axes.factor.y * point.y};
    if (const auto& origin = axes.origin)
        GeographicLib::AzimuthalEquidistant().Forward(origin->y, origin->x, point.y, point.x, point.x, point.y);
    return point;
}

Vec2 toFileAxes(Vec2 point, const FileAxes& axes) {
    if (const auto& origin = axes.origin)
        GeographicLib::AzimuthalEquidistant().Reverse(origin->y, origin->x, point.x, point.y, point.y, point.x);
    return {point.x / axes.factor.x, point.y / axes.factor.y};
}

Outline outlineInView(const Region& region, TypedIn axes, const Units& units) {
    Outline outline = region.outline;
    if (axes == TypedIn::view || outline.empty()) return outline;
    if (!isFinite(units.inFile.factor))
        throw UsageError(
            "These tracks have no one scale to the file's coordinates, so type the region as the view has it.");
    for (Vec2& point : outline) point = fromFileAxes(point, units.inFile);
    return outline;
}

} // namespace drover
