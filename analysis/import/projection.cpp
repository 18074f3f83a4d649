#include "analysis/import/projection.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/geo/coordinate_system.h"
#include "core/geo/earth.h"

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
            std::ranges::find_if(sites, [&](Vec2 one) { return length(projected(own, one)) < radiusOfASite; }) -
            sites.begin());
        if (site == sites.size()) sites.push_back(own);
        used.insert(site);
        parallelFor(points.size(), 4096, [&](std::size_t begin, std::size_t end) {
            for (Vec2& point : points.subspan(begin, end - begin)) point = projected(point, sites[site]);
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

void placeOnEarth(Recording& recording, const std::string& code) {
    const CoordinateSystem system = CoordinateSystem::named(code);
    Tracks& tracks = recording.tracks;
    if (tracks.units.inFile.origin) return; // it has longitudes and latitudes of its own
    const FileAxes axes = isFinite(tracks.units.inFile.factor) ? tracks.units.inFile : FileAxes();
    const auto toDegrees = [&](std::span<Vec2> points) {
        for (Vec2& point : points) point = toFileAxes(point, axes);
        system.toDegrees(points);
    };
    const Vec2 middle{quantile(tracks.position, &Vec2::x, 0.5), quantile(tracks.position, &Vec2::y, 0.5)};
    constexpr double step = 1e-3; // small even if the unit is a degree
    std::array corner{middle, middle + Vec2{step, 0}, middle + Vec2{0, step}};
    toDegrees(corner);
    toDegrees(tracks.position);
    if (!std::ranges::all_of(tracks.position, isOnEarth))
        throw NeedsSettings(fmt::format(
            "some positions are no place in the coordinate system {}. Most are near {}, {}. Check import.crs.",
            inQuotes(code), rounded(middle.x, 7), rounded(middle.y, 7)));
    tracks.units = {"m", tracks.units.time};
    projectToMetres(recording);
    std::erase_if(recording.warnings, [](const Warning& one) { return one.code == warning::lengthsUnscaled; });

    // Over a herd's ground, the one map is all but a turned and stretched copy of the other.
    const Vec2 origin = tracks.units.inFile.origin.value_or(corner[0]);
    for (Vec2& point : corner) point = projected(point, origin);
    const Vec2 east = (corner[1] - corner[0]) / step;
    const Vec2 north = (corner[2] - corner[0]) / step;
    for (Vec2& velocity : tracks.velocity) velocity = velocity.x * east + velocity.y * north;
    for (BodyShape& body : tracks.body) body = body.carried(east, north);
    for (double& density : tracks.density) density /= std::abs(cross(east, north));
    if (!recording.footage) return;
    FootageLink link = *recording.footage;
    const Vec2 shift = corner[0] - middle.x * east - middle.y * north;
    for (FootageLink::Homography& h : link.toGround)
        for (std::size_t c = 0; c < 3; ++c) {
            const Vec2 column = h[c] * east + h[3 + c] * north + h[6 + c] * shift;
            h[c] = column.x;
            h[3 + c] = column.y;
        }
    recording.footage = std::make_shared<const FootageLink>(std::move(link));
}

Vec2 fromFileAxes(Vec2 point, const FileAxes& axes) {
    point = {axes.factor.x * point.x, axes.factor.y * point.y};
    return axes.origin ? projected(point, *axes.origin) : point;
}

Vec2 toFileAxes(Vec2 point, const FileAxes& axes) {
    if (axes.origin) point = unprojected(point, *axes.origin);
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
