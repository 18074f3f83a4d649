#include "analysis/figures/chart.h"

#include "core/base/statistics.h"

namespace drover {

Raster rasterOf(const Surface& surface, const ColourBar& bar) {
    Raster raster{surface.grid};
    for (std::size_t c = 0; c < surface.values.size(); ++c)
        raster.pixels.push_back(static_cast<std::uint32_t>(std::lround(255 * surface.opacity[c])) << 24U |
                                bar.colourOf(surface.values[c]).rgb);
    return raster;
}

double scaleBarFor(double width) {
    return roundNumberBelow(0.28 * width);
}

} // namespace drover
