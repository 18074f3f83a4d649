#pragma once

#include "core/base/vec2.h"

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace drover {

/// A coordinate reference system, such as a zone of UTM. East comes first, whatever order the system declares.
class CoordinateSystem {
public:
    /// Such as "EPSG:32633". Throws UsageError.
    static CoordinateSystem named(const std::string& code);
    /// Of the text of a .prj file; none if it is not that.
    static std::optional<CoordinateSystem> described(std::string text);
    /// A copy of GDAL's; none if that is null, or is not tied to the Earth.
    static std::optional<CoordinateSystem> of(void* reference);
    /// That of `projected`.
    static CoordinateSystem about(Vec2 origin);

    /// To longitude and latitude, and back. A point that the system cannot hold becomes NaN.
    void toDegrees(std::span<Vec2> points) const { transform(points, true); }
    void fromDegrees(std::span<Vec2> points) const { transform(points, false); }
    /// GDAL's.
    void* reference() const { return reference_.get(); }

private:
    /// It takes `reference` over.
    explicit CoordinateSystem(void* reference);
    void transform(std::span<Vec2> points, bool toDegrees) const;

    std::shared_ptr<void> reference_;
};

} // namespace drover
