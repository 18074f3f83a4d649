#pragma once

#include "analysis/figures/colours.h"
#include "analysis/recording/raster.h"

#include <QColor>
#include <QImage>
#include <cmath>

namespace drover {

inline QColor qColour(Colour colour) {
    return QColor::fromRgb(colour.rgb);
}

inline QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

inline QColor blend(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

inline QColor withAlpha(Colour colour, int alpha) {
    return withAlpha(qColour(colour), alpha);
}

/// It shares the raster's pixels.
inline QImage imageOf(const Raster& raster) {
    return {reinterpret_cast<const uchar*>(raster.pixels.data()), raster.grid.width, raster.grid.height,
            QImage::Format_ARGB32};
}

} // namespace drover
