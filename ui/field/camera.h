#pragma once

#include "core/base/vec2.h"

#include <QRectF>

namespace drover {

/// Between the ground, where y points up, and the pixels of a view, where it points down.
struct Camera {
    Vec2 centre;
    double zoom = 1; ///< pixels to a unit of length
    QSizeF viewport;

    QPointF toPixel(Vec2 point) const {
        return {viewport.width() / 2 + zoom * (point.x - centre.x),
                viewport.height() / 2 - zoom * (point.y - centre.y)};
    }
    Vec2 toGround(QPointF pixel) const {
        return centre + Vec2{pixel.x() - viewport.width() / 2, viewport.height() / 2 - pixel.y()} / zoom;
    }
    QRectF toPixels(Vec2 corner, Vec2 opposite) const {
        return QRectF(toPixel(corner), toPixel(opposite)).normalized();
    }
};

} // namespace drover
