#include "ui/field/footage_layer.h"

#include "ui/field/video_overlay.h"
#include "ui/figures/colours.h"

#include <QPainter>
#include <algorithm>

namespace drover {

Vec2 FootageLayer::pixelOf(Vec2 ground) const {
    const QPointF pixel = toGround.inverted().map(QPointF(ground.x, ground.y));
    return {std::round(10 * pixel.x()) / 10, std::round(10 * pixel.y()) / 10};
}

void FootageLayer::showTracked(const Tracking& soFar) {
    constexpr std::int64_t framesInATrail = 40;
    const FootageLink camera{.firstFrame = soFar.camera.firstFrame, .toGround = soFar.camera.toFirst};
    const std::int64_t now = still->number;
    if (!camera.covers(now)) return;
    std::map<std::uint32_t, std::vector<Vec2>> pieces;
    for (auto one =
             std::ranges::lower_bound(soFar.detections, now - framesInATrail * soFar.every, {}, &Detection::frame);
         one != soFar.detections.end() && one->frame <= now; ++one) {
        const Recognised& own = soFar.recognised[static_cast<std::size_t>(one - soFar.detections.begin())];
        pieces[own.piece].push_back(camera.pixelOf(now, camera.groundOf(one->frame, one->pixel)));
        if (one->frame < now) continue;
        bodies.push_back(
            {one->pixel, 0, one->body.width, one->body.length, toRadians(one->body.bearing), 1, own.isDog});
        trails.push_back(pieces[own.piece]);
    }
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
    const auto inView = [&](Vec2 pixel) { return toView.map(QPointF(pixel.x, pixel.y)); };
    painter.setPen(QPen(withAlpha(Qt::white, 170), 1));
    for (const std::vector<Vec2>& trail : layer.trails)
        for (std::size_t p = 1; p < trail.size(); ++p) painter.drawLine(inView(trail[p - 1]), inView(trail[p]));
    for (const Body& body : layer.bodies) {
        constexpr int corners = 20;
        QPolygonF outline;
        for (int corner = 0; corner < corners; ++corner) {
            const Vec2 round = direction(twoPi * corner / corners);
            outline.append(
                inView(body.centre + turned({round.x * body.length / 2, round.y * body.width / 2}, body.axis)));
        }
        const QColor ofHerd = layer.bodiesAreMarked ? QColor(Qt::yellow) : qColour(ink::vermilion);
        painter.setPen(QPen(body.isDog ? QColor(Qt::cyan) : ofHerd, 1.5));
        painter.drawPolygon(outline);
    }
    painter.setPen(QPen(Qt::yellow, 2));
    for (const Vec2 pixel : layer.marks)
        painter.drawRect(QRectF(toView.map(QPointF(pixel.x, pixel.y)) - QPointF(4, 4), QSizeF(8, 8)));
}

} // namespace drover
