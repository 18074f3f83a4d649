#include "analysis/maps/gis_files.h"

#include "analysis/maps/paths.h"
#include "core/geo/earth.h"
#include "core/geo/geo_picture.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

using GeoJson = nlohmann::ordered_json;

constexpr std::string_view collectionStart = R"({"type": "FeatureCollection", "features": [)";
constexpr std::string_view collectionEnd = "\n]}\n";

/// To a millimetre.
GeoJson positionOf(Vec2 metres, Vec2 place) {
    const Vec2 degrees = unprojected(metres, place);
    return {std::round(1e8 * degrees.x) / 1e8, std::round(1e8 * degrees.y) / 1e8};
}

std::string featureText(bool isFirst, const GeoJson& properties, const char* type, GeoJson coordinates) {
    const GeoJson feature{{"type", "Feature"},
                          {"properties", properties},
                          {"geometry", {{"type", type}, {"coordinates", std::move(coordinates)}}}};
    return (isFirst ? "\n" : ",\n") + feature.dump(-1, ' ', false, GeoJson::error_handler_t::replace);
}

} // namespace

std::string cellsAsGeoJson(const CellMap& map, const Table& values, Vec2 place) {
    std::string text(collectionStart);
    for (std::size_t c = 0; c < map.cells.size(); ++c) {
        GeoJson properties;
        for (std::size_t column = 0; column < values.columns.size(); ++column)
            std::visit([&](const auto& value) { properties[values.columns[column]] = value; }, values.rows[c][column]);
        properties["masked"] = !map.cells[c].shown;
        GeoJson ring;
        for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}})
            ring.push_back(positionOf(map.cells[c].centre + map.cellSize / 2 * corner, place));
        text += featureText(c == 0, properties, "Polygon", GeoJson::array({ring}));
    }
    return text.append(collectionEnd);
}

void writeTracksAsGeoJson(const Tracks& tracks, SafeFile& out, Progress& progress) {
    const std::optional<Vec2> place = tracks.units.inFile.place();
    if (!place)
        throw UsageError(
            "GeoJSON needs tracks that have one place on Earth. That takes longitudes and latitudes, or import.crs.");
    out.write(collectionStart);
    bool isFirst = true;
    for (const Clip& clip : tracks.clips) {
        progress.advance(clip.firstFrame, tracks.frames.size());
        for (const AnimalPath& path : pathsIn(tracks, clip)) {
            const Animal& animal = tracks.animals[path.animal];
            GeoJson points;
            for (const AnimalPath::Point& point : path.points)
                points.push_back(positionOf(tracks.position[point.row], *place));
            const GeoJson properties{{"trial", tracks.trials[clip.trial]},
                                     {"clip", clip.name},
                                     {"id", animal.id},
                                     {"role", roleNames[static_cast<std::size_t>(animal.role)]},
                                     {"from", path.points.front().time},
                                     {"to", path.points.back().time},
                                     {"time_unit", tracks.units.time},
                                     {"simulated", tracks.simulated}};
            const bool isLine = points.size() > 1 && !animal.id.empty();
            out.write(featureText(std::exchange(isFirst, false), properties, isLine ? "LineString" : "MultiPoint",
                                  std::move(points)));
        }
    }
    out.write(collectionEnd);
}

void writeTracksAsGeoJson(const Tracks& tracks, const std::filesystem::path& file, Progress& progress) {
    progress.begin("Writing " + file.filename().string());
    SafeFile out(file);
    writeTracksAsGeoJson(tracks, out, progress);
    out.commit();
}

std::string smoothMapAsGeoTiff(const SmoothMap& map, Vec2 place) {
    const MapGrid& grid = map.spread.grid;
    GeoGrid made{place, grid.northWest, grid.cell, std::max(1, grid.width), std::max(1, grid.height)};
    for (const bool ofVisits : {false, true})
        for (const auto& [name, one] :
             {std::pair<std::string, const KernelMap*>{"spread", &map.spread}, {"density", &map.density}}) {
            std::vector<float>& band =
                made.bands
                    .emplace_back(ofVisits ? name + "_visits" : name,
                                  std::vector(std::max<std::size_t>(1, grid.size()), std::nanf("")))
                    .second;
            for (std::size_t c = 0; c < grid.size(); ++c)
                if (one->opacity[c] > 0) band[c] = static_cast<float>(ofVisits ? one->visits[c] : one->values[c]);
        }
    return geoTiffOf(std::move(made));
}

} // namespace drover
