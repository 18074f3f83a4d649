#pragma once

#include "core/geo/coordinate_system.h"

#include <array>
#include <filesystem>
#include <vector>

namespace drover {

inline constexpr std::string_view geoPictureEndings = ".tif .tiff .png .jpg .jpeg";

/// A GeoTIFF, or a PNG, JPEG or TIFF picture with a world file. In its pixels, (0, 0) is the top left corner.
class GeoPicture {
public:
    struct Window {
        int left = 0;
        int top = 0;
        int width = 0;
        int height = 0;
    };

    /// Reads only its header. Throws Error with the file's name.
    explicit GeoPicture(const std::filesystem::path& file);
    /// The files beside a picture that say where it lies: its world file, its .prj and its .aux.xml.
    static std::vector<std::filesystem::path> sidecarsOf(const std::filesystem::path& file);

    Vec2 size() const { return size_; }
    /// None if the file does not say what its coordinates mean.
    const std::optional<CoordinateSystem>& system() const { return system_; }
    Vec2 coordinatesOf(Vec2 pixel) const { return corner_ + pixel.x * across_ + pixel.y * down_; }
    /// A part of it, shrunk to `width` by `height` pixels of 0xAARRGGBB, row after row.
    std::vector<std::uint32_t> read(const Window& window, int width, int height) const;

private:
    std::filesystem::path file_;
    std::shared_ptr<void> dataset_;
    std::optional<CoordinateSystem> system_;
    Vec2 size_;
    Vec2 corner_;
    Vec2 across_;
    Vec2 down_;
};

/// Values on a grid of square cells, for a GIS.
struct GeoGrid {
    Vec2 origin;    ///< on Earth
    Vec2 northWest; ///< metres from that
    double cell = 1;
    int width = 0;
    int height = 0;
    std::vector<std::pair<std::string, std::vector<float>>> bands; ///< under their names, from the north; NaN for none
};

std::string geoTiffOf(GeoGrid grid);

} // namespace drover
