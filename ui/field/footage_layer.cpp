#include "ui/field/footage_layer.h"

#include "ui/field/video_overlay.h"
#include "ui/figures/colours.h"

#include <QPainter>

namespace drover {

Vec2 FootageLayer::pixelOf(Vec2 ground) const {
    const QPointF pixel = toGround.inverted().map(QPointF(ground.x, ground.y));
    return {std::round(10 * pixel.x()) / 10, std::round(10 * pixel.y()) / 10};
}

QTransform transformOf(const FootageLink::Homography& h) {
    return {h[0], h[3], h[6], h[1], h[4], h[7], h[2], h[5], h[8]};
}

void drawFootage(QPainter& painter, const FootageLayer& layer, const Camera& camera) {
    const QPointF origin = camera.toPixel({});
    const QTransform toView = layer.toGround * QTransform(camera.zoom, 0, 0, -camera.zoom, origin.x(), origin.y());
    painter.save();
    painter.fillRect(QRectF({}, camera.viewport), QColor(0x30, 0x32, 0x30));
    painter.setTransform(toView, true);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(QPointF(-0.5, -0.5), imageOf(*layer.still));
    painter.restore();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(qColour(ink::vermilion), 1.5));
    for (const Vec2 pixel : layer.still->found) painter.drawEllipse(toView.map(QPointF(pixel.x, pixel.y)), 3.5, 3.5);
    painter.setPen(QPen(Qt::yellow, 2));
    for (const Vec2 pixel : layer.marks)
        painter.drawRect(QRectF(toView.map(QPointF(pixel.x, pixel.y)) - QPointF(4, 4), QSizeF(8, 8)));
}

} // namespace drover
