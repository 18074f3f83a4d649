#pragma once

#include "core/space/geometry.h"

#include <filesystem>
#include <string_view>

namespace drover {

inline constexpr std::string_view outlineEndings = ".geojson .kml .kmz .shp";

/// The shapes of a GIS file, in longitude and latitude. Its single points are left out.
struct MappedShapes {
    struct Polygon {
        Outline outside; ///< without its first corner again at the end
        std::vector<Outline> holes;
    };

    std::vector<Polygon> polygons; ///< a line that ends where it began is one
    std::vector<Outline> lines;
};

/// Reads GeoJSON, KML or a shapefile. Throws Error, with the file's name, if it has no shape or too many points.
MappedShapes readMappedShapes(const std::filesystem::path& file, std::size_t mostPoints);

} // namespace drover
