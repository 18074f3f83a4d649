#include "core/geo/outline_file.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/geo/coordinate_system.h"
#include "core/geo/earth.h"
#include "core/geo/gdal_call.h"

#include <fmt/format.h>
#include <ogr_api.h>

namespace drover {
namespace {

constexpr std::uintmax_t largestOutlineFile = 20'000'000;

class ShapeCollector {
public:
    explicit ShapeCollector(std::size_t mostPoints) : mostPoints_(mostPoints) {}

    void addLayer(OGRLayerH layer) {
        const std::size_t firstPolygon = shapes_.polygons.size();
        const std::size_t firstLine = shapes_.lines.size();
        while (OGRFeatureH next = DROVER_GDAL(OGR_L_GetNextFeature)(layer)) {
            const std::shared_ptr<void> feature(next, DROVER_GDAL(OGR_F_Destroy));
            if (OGRGeometryH geometry = DROVER_GDAL(OGR_F_GetGeometryRef)(next)) add(geometry);
        }
        const auto system = CoordinateSystem::of(DROVER_GDAL(OGR_L_GetSpatialRef)(layer));
        for (MappedShapes::Polygon& polygon : std::span(shapes_.polygons).subspan(firstPolygon)) {
            bringToDegrees(polygon.outside, system);
            for (Outline& hole : polygon.holes) bringToDegrees(hole, system);
        }
        for (Outline& line : std::span(shapes_.lines).subspan(firstLine)) bringToDegrees(line, system);
    }

    MappedShapes result() && { return std::move(shapes_); }

private:
    static void bringToDegrees(Outline& points, const std::optional<CoordinateSystem>& system) {
        const Vec2 first = points.at(0);
        if (system) system->toDegrees(points);
        if (!std::ranges::all_of(points, isOnEarth))
            throw Error(
                fmt::format("it has a point at {}, {}, which is no longitude and latitude, and it does not name "
                            "another coordinate system. Save it in WGS 84, or keep a shapefile's .prj file beside it.",
                            first.x, first.y));
    }

    /// Without repeats, as a walk with a GPS receiver has.
    Outline pointsOf(OGRGeometryH line) {
        Outline points;
        for (int p = 0; p < DROVER_GDAL(OGR_G_GetPointCount)(line); ++p) {
            const Vec2 point{DROVER_GDAL(OGR_G_GetX)(line, p), DROVER_GDAL(OGR_G_GetY)(line, p)};
            if (points.empty() || point != points.back()) points.push_back(point);
        }
        points_ += points.size();
        if (points_ > mostPoints_)
            throw Error(fmt::format("its shapes have more than the limit of {} points. Simplify them, or save only the "
                                    "field that you need.",
                                    withCommas(mostPoints_)));
        return points;
    }

    void addRings(std::vector<Outline> rings) {
        for (Outline& ring : rings)
            if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
        if (rings.empty() || rings[0].size() < 3) return;
        std::erase_if(rings, [](const Outline& ring) { return ring.size() < 3; });
        shapes_.polygons.push_back({rings[0], {rings.begin() + 1, rings.end()}});
    }

    void add(OGRGeometryH geometry) {
        const OGRwkbGeometryType type = DROVER_GDAL(OGR_GT_Flatten)(DROVER_GDAL(OGR_G_GetGeometryType)(geometry));
        std::vector<Outline> rings;
        for (int p = 0; p < DROVER_GDAL(OGR_G_GetGeometryCount)(geometry); ++p) {
            OGRGeometryH part = DROVER_GDAL(OGR_G_GetGeometryRef)(geometry, p);
            type == wkbPolygon ? rings.push_back(pointsOf(part)) : add(part);
        }
        if (const Outline line = type == wkbLineString ? pointsOf(geometry) : Outline();
            line.size() > 3 && line.front() == line.back())
            rings = {line};
        else if (line.size() > 1)
            shapes_.lines.push_back(line);
        addRings(std::move(rings));
    }

    MappedShapes shapes_;
    std::size_t mostPoints_;
    std::size_t points_ = 0;
};

/// In UTF-8, and without the declaration of the encoding that it had.
std::string plainTextOf(const std::filesystem::path& file) {
    std::string text = decodeText(readBytes(file, largestOutlineFile)).text;
    text.erase(0, text.find_first_not_of(" \t\n"));
    if (text.starts_with("<?xml") && text.find("?>") != std::string::npos) text.erase(0, text.find("?>") + 2);
    return text;
}

} // namespace

MappedShapes readMappedShapes(const std::filesystem::path& file, std::size_t mostPoints) {
    const std::filesystem::path path = localFile(file);
    return naming(file, [&] {
        const GdalCall call;
        const std::string ending = lowered(path.extension().string());
        std::optional<GdalMemoryFile> text;
        std::string opened = path.string();
        if (ending == ".kmz")
            opened = "/vsizip/" + opened + "/doc.kml";
        else if (ending != ".shp")
            opened = text.emplace(ending == ".kml" ? ".kml" : ".geojson", plainTextOf(path)).path();
        const Dataset dataset = openDataset(opened, GDAL_OF_VECTOR, {"GeoJSON", "KML", "ESRI Shapefile"});
        if (!dataset)
            throw Error(ending == ".shp" ? "this is not a whole shapefile. Keep its .shx and .prj files beside it."
                                         : "this is not GeoJSON, KML or a shapefile, or it is damaged.");
        ShapeCollector collector(mostPoints);
        for (int layer = 0; layer < DROVER_GDAL(GDALDatasetGetLayerCount)(dataset.get()); ++layer)
            collector.addLayer(DROVER_GDAL(GDALDatasetGetLayer)(dataset.get(), layer));
        MappedShapes shapes = std::move(collector).result();
        if (shapes.polygons.empty() && shapes.lines.empty())
            throw Error("it has no polygon for a boundary, and no line for a fence.");
        return shapes;
    });
}

} // namespace drover
