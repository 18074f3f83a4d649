#include "analysis/maps/site.h"

#include "analysis/import/projection.h"
#include "analysis/maps/mosaic.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/geo/earth.h"
#include "core/geo/geo_picture.h"
#include "core/sim/mapped_field.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

namespace drover {
namespace {

using Corners = std::array<Vec2, 4>;

Corners cornersOf(const Box& box) {
    const Vec2 half = box.size / 2;
    return {box.centre - half, box.centre + Vec2{half.x, -half.y}, box.centre + half,
            box.centre + Vec2{-half.x, half.y}};
}

Corners coordinatesOf(const GeoPicture& picture, Corners pixels) {
    for (Vec2& corner : pixels) corner = picture.coordinatesOf(corner);
    return pixels;
}

Corners wholeOf(const GeoPicture& picture) {
    return cornersOf({picture.size() / 2, picture.size()});
}

/// Some of a picture's pixels, in the coordinates of tracks.
Corners amongTracks(const GeoPicture& picture, const Corners& pixels, const FileAxes& axes) {
    Corners corners = coordinatesOf(picture, pixels);
    if (axes.place() && picture.system()) picture.system()->toDegrees(corners);
    for (Vec2& corner : corners) corner = isFinite(axes.factor) ? fromFileAxes(corner, axes) : corner;
    return corners;
}

/// Its size is not positive if they do not meet.
Box overlapOf(const Box& a, const Box& b) {
    const Vec2 low{std::max(cornersOf(a)[0].x, cornersOf(b)[0].x), std::max(cornersOf(a)[0].y, cornersOf(b)[0].y)};
    const Vec2 high{std::min(cornersOf(a)[2].x, cornersOf(b)[2].x), std::min(cornersOf(a)[2].y, cornersOf(b)[2].y)};
    return {(low + high) / 2, high - low};
}

Box partOf(const GeoPicture& picture, const FileAxes& axes, const Box& area) {
    const Corners corners = amongTracks(picture, wholeOf(picture), axes);
    return std::ranges::all_of(corners, isFinite) ? overlapOf(area, Box::around(corners)) : Box();
}

bool isEmpty(const Box& box) {
    return !(box.size.x > 0 && box.size.y > 0);
}

/// Takes the first corners to the second. They are taken about their first, as OpenCV finds it in single precision.
cv::Matx33d homographyBetween(const Corners& from, const Corners& to) {
    const auto about = [](const Corners& corners) {
        std::vector<cv::Point2f> points;
        for (const Vec2 corner : corners) points.emplace_back(corner.x - corners[0].x, corner.y - corners[0].y);
        return points;
    };
    return cv::Matx33d(1, 0, to[0].x, 0, 1, to[0].y, 0, 0, 1) *
           cv::Matx33d(cv::getPerspectiveTransform(about(from), about(to))) *
           cv::Matx33d(1, 0, -from[0].x, 0, 1, -from[0].y, 0, 0, 1);
}

/// The pixels that show an `area`, with some more.
GeoPicture::Window windowOn(const GeoPicture& picture, const FileAxes& axes, const Box& area) {
    const cv::Matx33d toPixels = homographyBetween(amongTracks(picture, wholeOf(picture), axes), wholeOf(picture));
    Corners pixels = cornersOf(area);
    for (Vec2& corner : pixels) {
        const cv::Vec3d at = toPixels * cv::Vec3d(corner.x, corner.y, 1);
        corner = Vec2{at[0], at[1]} / at[2];
    }
    Box part = Box::around(pixels);
    part = overlapOf({part.centre, 1.05 * part.size + Vec2{4, 4}}, {picture.size() / 2, picture.size()});
    if (isEmpty(part)) return {};
    const Corners ends = cornersOf(part);
    const cv::Point first(cvRound(ends[0].x), cvRound(ends[0].y));
    return {first.x, first.y, cvRound(ends[2].x) - first.x, cvRound(ends[2].y) - first.y};
}

/// A folder of photographs has no one ground.
bool hasOneGround(const Recording& recording) {
    return recording.footage && !recording.tracks.frames.empty() &&
           (recording.tracks.hasIdentities || recording.footage->fps);
}

} // namespace

void Site::describe(Schema<Site>& s) {
    s.add(&Site::ground,
          {.key = "ground",
           .label = "Picture of the ground",
           .shown = Shown::never,
           .help = "A GeoTIFF, or a picture with a world file, to draw under maps, paths and the farm."});
}

std::optional<FieldSettings> Site::fieldAmong(const Units& units) const {
    const std::optional<Vec2> place = units.inFile.place();
    if (!field || !place || length(projected(field->place.value(), *place)) > radiusOfASite) return std::nullopt;
    return seenFrom(*place, *field);
}

Warnings Site::warningsAbout(const Recording& recording) const {
    const Units& units = recording.tracks.units;
    const char* unplaced = "The recording has no place on Earth. That needs longitudes and latitudes, or import.crs.";
    Warnings warnings;
    if (field && !fieldAmong(units))
        warnings.push_back(
            {"field_elsewhere", fmt::format("The field is not drawn with the recording. {}",
                                            units.inFile.place() ? "They are over 100 km apart." : unplaced)});
    try {
        if (ground.empty() ||
            !isEmpty(partOf(GeoPicture(ground), units.inFile, groundUsedBy(recording.tracks.position))))
            return warnings;
        const char* why = GeoPicture(ground).system()
                              ? "Check that they are of one site."
                              : "It does not name its coordinate system. Keep its .prj file beside it.";
        warnings.push_back(
            {"ground_elsewhere",
             fmt::format("The picture {} is not drawn, as it does not lie where the animals are. {}",
                         std::filesystem::path(ground).filename().string(), units.inFile.place() ? why : unplaced)});
    } catch (const Error& error) {
        warnings.push_back({"ground_unreadable", error.what()});
    }
    return warnings;
}

Box groundUsedBy(std::span<const Vec2> positions) {
    std::vector<Vec2> some;
    for (std::size_t row = 0; row < positions.size(); row += positions.size() > 1'000'000 ? 101 : 1)
        some.push_back(positions[row]);
    const auto corner = [&](double fraction) {
        return Vec2{quantile(some, &Vec2::x, fraction), quantile(some, &Vec2::y, fraction)};
    };
    const Box usual = Box::around(std::array{corner(0.01), corner(0.99)});
    const double longer = std::max(usual.size.x, usual.size.y);
    return longer > 0 ? Box{usual.centre, usual.size + 0.2 * Vec2{longer, longer}}
                      : Box{some.empty() ? Vec2{} : some[0], {1, 1}};
}

PictureExtent PictureExtent::of(const std::filesystem::path& file) {
    const GeoPicture picture(file);
    Corners corners = coordinatesOf(picture, wholeOf(picture));
    if (!picture.system()) return {{}, Box::around(corners).size};
    picture.system()->toDegrees(corners);
    if (!std::ranges::all_of(corners, isOnEarth))
        throw Error(file.string() + ": its corners are no places in its own coordinate system.");
    const Vec2 southWest = cornersOf(Box::around(corners))[0];
    const Vec2 place = Vec2{std::floor(1e6 * southWest.x), std::floor(1e6 * southWest.y)} / 1e6;
    return {place, cornersOf(Box::around(amongTracks(picture, wholeOf(picture), {.origin = place})))[2]};
}

Raster readGround(const std::filesystem::path& file, const FileAxes& axes, const Box& area) {
    const GeoPicture picture(file);
    const Box part = partOf(picture, axes, area);
    const GeoPicture::Window window = isEmpty(part) ? GeoPicture::Window() : windowOn(picture, axes, part);
    if (window.width <= 0 || window.height <= 0) return {};
    const Vec2 size{1.0 * window.width, 1.0 * window.height};
    const Corners corners =
        amongTracks(picture, cornersOf({Vec2{1.0 * window.left, 1.0 * window.top} + size / 2, size}), axes);
    const double finest = length(corners[1] - corners[0]) / size.x;
    const MapGrid grid = MapGrid::over(part, std::max(finest, std::max(part.size.x, part.size.y) / mostGroundPixels));
    const cv::Size read(std::max(1, cvRound(size.x * finest / grid.cell)),
                        std::max(1, cvRound(size.y * finest / grid.cell)));
    std::vector<std::uint32_t> pixels = picture.read(window, read.width, read.height);
    // OpenCV counts from the middle of a pixel.
    Corners onGrid = corners;
    for (Vec2& corner : onGrid)
        corner = Vec2{corner.x - grid.northWest.x, grid.northWest.y - corner.y} / grid.cell - Vec2{0.5, 0.5};
    const Vec2 readSize{1.0 * read.width, 1.0 * read.height};
    Raster raster{grid, std::vector<std::uint32_t>(grid.size())};
    cv::warpPerspective(
        cv::Mat(read, CV_8UC4, pixels.data()), cv::Mat(grid.height, grid.width, CV_8UC4, raster.pixels.data()),
        homographyBetween(cornersOf({(readSize - Vec2{1, 1}) / 2, readSize}), onGrid), {grid.width, grid.height});
    return raster;
}

Raster readGroundOfField(const std::filesystem::path& file, const Units& units, const Box& area) {
    if (!units.inMetres()) return {};
    if (const std::optional<Vec2> place =
            units.inFile.place() ? units.inFile.place() : PictureExtent::of(file).southWest)
        return readGround(file, {.origin = place}, area);
    const GeoPicture picture(file);
    const Vec2 corner = cornersOf(Box::around(coordinatesOf(picture, wholeOf(picture))))[0];
    Raster raster = readGround(file, {}, {area.centre + corner, area.size});
    raster.grid.northWest -= corner;
    return raster;
}

GroundPicture GroundPicture::under(const Recording& recording, const Site& site, std::optional<Box> shown) {
    const Box used = groundUsedBy(recording.tracks.position);
    const Box area{used.centre, used.size + 0.5 * std::max(used.size.x, used.size.y) * Vec2{1, 1}};
    constexpr double widest = 20; // times the animals' area, across
    const Box wider = shown ? Box::around(std::array{area.centre - area.size / 2, area.centre + area.size / 2,
                                                     shown->centre - shown->size, shown->centre + shown->size})
                            : area;
    const Box covered = length(wider.size) < widest * length(area.size) ? wider : area;
    try {
        std::error_code absent;
        const std::filesystem::path file = site.ground;
        const auto read = [&] { return readGround(file, recording.tracks.units.inFile, covered); };
        if (const auto picture =
                file.empty() ? nullptr
                             : recording.pictures.get(
                                   fmt::format("{} {} {} {} {} {}", site.ground,
                                               last_write_time(file, absent).time_since_epoch().count(),
                                               covered.centre.x, covered.centre.y, covered.size.x, covered.size.y),
                                   read);
            picture && !picture->pixels.empty())
            return {picture, fmt::format("The picture of the ground is from {}.", file.filename().string())};
        if (recording.members().size() > 1 || !hasOneGround(*recording.members()[0])) return {};
        return {recording.pictures.get("mosaic", [&] { return mosaicOf(*recording.members()[0], area); }),
                "The ground is a mosaic of the footage, with the animals taken out."};
    } catch (const Error& error) {
        return {nullptr, fmt::format("The ground is not shown. {}", error.what())};
    }
}

} // namespace drover
