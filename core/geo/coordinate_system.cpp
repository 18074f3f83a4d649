#include "core/geo/coordinate_system.h"

#include "core/base/error.h"
#include "core/base/range.h"
#include "core/base/text.h"
#include "core/geo/gdal_call.h"

#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <array>

namespace drover {

CoordinateSystem::CoordinateSystem(void* reference)
    : reference_(reference != nullptr ? reference : DROVER_GDAL(OSRNewSpatialReference)(nullptr),
                 DROVER_GDAL(OSRRelease)) {}

CoordinateSystem CoordinateSystem::named(const std::string& code) {
    const GdalCall call;
    const std::string text = lowered(trimmed(code));
    const double number =
        parseNumber(trimmed(std::string_view(text).substr(text.starts_with("epsg:") ? 5 : 0))).value_or(0);
    const CoordinateSystem system(nullptr);
    if (Range{1, 1e6}.contains(number)) DROVER_GDAL(OSRImportFromEPSG)(system.reference(), static_cast<int>(number));
    if (const auto known = of(system.reference())) return *known;
    throw UsageError(fmt::format(
        "{} is not the code of a coordinate system. Give one such as EPSG:32633, which is the UTM zone 33 north.",
        inQuotes(code)));
}

std::optional<CoordinateSystem> CoordinateSystem::described(std::string text) {
    const GdalCall call;
    const CoordinateSystem system(nullptr);
    char* rest = text.data();
    DROVER_GDAL(OSRImportFromWkt)(system.reference(), &rest);
    return of(system.reference());
}

std::optional<CoordinateSystem> CoordinateSystem::of(void* reference) {
    if (reference == nullptr ||
        (DROVER_GDAL(OSRIsProjected)(reference) == 0 && DROVER_GDAL(OSRIsGeographic)(reference) == 0))
        return std::nullopt;
    CoordinateSystem copy(DROVER_GDAL(OSRClone)(reference));
    DROVER_GDAL(OSRSetAxisMappingStrategy)(copy.reference(), OAMS_TRADITIONAL_GIS_ORDER);
    return copy;
}

CoordinateSystem CoordinateSystem::about(Vec2 origin) {
    const GdalCall call;
    const CoordinateSystem system(nullptr);
    DROVER_GDAL(OSRImportFromProj4)(
        system.reference(),
        fmt::format("+proj=aeqd +lon_0={} +lat_0={} +datum=WGS84 +units=m", origin.x, origin.y).c_str());
    return of(system.reference()).value();
}

void CoordinateSystem::transform(std::span<Vec2> points, bool toDegrees) const {
    const CoordinateSystem degrees = named("EPSG:4326");
    const GdalCall call;
    const std::array ends{reference(), degrees.reference()};
    const std::shared_ptr<void> transformation(
        DROVER_GDAL(OCTNewCoordinateTransformation)(ends[toDegrees ? 0 : 1], ends[toDegrees ? 1 : 0]),
        DROVER_GDAL(OCTDestroyCoordinateTransformation));
    for (Vec2& point : points)
        if (!transformation || DROVER_GDAL(OCTTransform)(transformation.get(), 1, &point.x, &point.y, nullptr) == 0 ||
            !isFinite(point))
            point = {missing, missing};
}

} // namespace drover
