#include "analysis/import/projection.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <GeographicLib/AzimuthalEquidistant.hpp>
#include <fmt/format.h>

namespace drover {

namespace {

/// Medians, so that a wild fix cannot move it. Longitudes are taken round the circle from the first.
Vec2 middleOnTheGlobe(std::span<const Vec2> points) {
    const auto tidy = [](double degrees) { return std::round(1e4 * degrees) / 1e4; };
    const double east = quantile(points, [&](Vec2 point) { return std::remainder(point.x - points[0].x, 360); }, 0.5);
    return {tidy(std::remainder(points[0].x + east, 360)), tidy(quantile(points, &Vec2::y, 0.5))};
}

} // namespace

void projectToMetres(Recording& recording) {
    constexpr double radiusOfASite = 100'000; // metres, within which lengths err by under 0.005 %
    Tracks& tracks = recording.tracks;
    const auto pointsOf = [&](const Clip& clip) {
        const auto frames = tracks.framesOf(clip);
        return std::span(tracks.position).subspan(frames.front().begin, frames.back().end - frames.front().begin);
    };
    const Vec2 overall = middleOnTheGlobe(tracks.position);
    std::vector<Vec2> sites{overall};
    std::set<std::size_t> used;
    for (const Clip& clip : tracks.clips) {
        const std::span<Vec2> points = pointsOf(clip);
        const Vec2 own = tracks.clips.size() == 1 ? overall : middleOnTheGlobe(points);
        const auto site = static_cast<std::size_t>(
            std::ranges::find_if(sites,
                                 [&](Vec2 one) { return length(fromFileAxes(own, {.origin = one})) < radiusOfASite; }) -
            sites.begin());
        if (site == sites.size()) sites.push_back(own);
        used.insert(site);
        parallelFor(points.size(), 4096, [&](std::size_t begin, std::size_t end) {
            const GeographicLib::AzimuthalEquidistant projection;
            for (Vec2& point : points.subspan(begin, end - begin))
                projection.Forward(sites[site].y, sites[site].x, point.y, point.x, point.x, point.y);
        });
    }
    recording.conventions.geographic = false;
    std::vector<std::string> places;
    places.reserve(used.size());
    for (const std::size_t site : used)
        places.push_back(fmt::format("latitude {}, longitude {}", sites[site].y, sites[site].x));
    if (used.size() == 1)
        tracks.units.inFile.origin = sites[*used.begin()];
    else
        tracks.units.inFile.factor = {missing, missing};
    recording.understood.push_back(
        "x and y are metres east and north of " +
        (used.size() == 1 ? places[0] : "the middle of each site: " + joined(places, " and ")));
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
