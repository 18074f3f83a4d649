#include "ui/field/ground_painter.h"

#include "core/base/statistics.h"
#include "ui/figures/colours.h"

namespace drover {
namespace {

void drawFlag(QPainter& painter, QPointF foot, const QColor& colour) {
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(colour);
    painter.drawLine(foot, foot - QPointF(0, 16));
    painter.drawPolygon(QPolygonF({foot - QPointF(0, 16), foot - QPointF(-10, 12), foot - QPointF(0, 8)}));
}

void drawGoal(QPainter& painter, const GoalSettings& goal, const Camera& camera, const QColor& colour) {
    if (goal.kind != GoalKind::point || !goal.position) return;
    const QPointF centre = camera.toPixel(*goal.position);
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(withAlpha(colour, 45));
    painter.drawEllipse(centre, camera.zoom * goal.radius, camera.zoom * goal.radius);
    drawFlag(painter, centre, colour);
}

} // namespace

GroundColours groundColours(bool dark) {
    if (dark) return {0x36503A, 0x232B25, 0x3F5B43, 0xC9A878, 0x8CC8FF, 0xF0F0E8, QColor(0, 0, 0, 130)};
    return {0xA9C98B, 0xD5DECB, 0x9FC081, 0x6B4A2B, 0x14538C, 0x1C241A, QColor(255, 255, 255, 190)};
}

void drawGround(QPainter& painter, const Stage& stage, const Camera& camera, const GroundColours& colours) {
    const QRectF view({}, camera.viewport);
    const bool bounded = stage.field && stage.field->boundary() != Boundary::open;
    const QRectF grass = bounded ? camera.toPixels({}, stage.field->size()) & view : view;
    if (grass != view) painter.fillRect(view, colours.beyond);
    painter.fillRect(grass, colours.grass);

    const double spacing = roundNumberBelow(110 / camera.zoom);
    const Vec2 corner = camera.toGround(grass.topLeft());
    const QPointF first = camera.toPixel(spacing * Vec2{std::ceil(corner.x / spacing), std::floor(corner.y / spacing)});
    const double gap = spacing * camera.zoom;
    const int lines = static_cast<int>(std::max(grass.width(), grass.height()) / gap);
    for (int i = 0; i <= lines; ++i) {
        painter.fillRect(QRectF(first.x() + i * gap, grass.top(), 1, grass.height()) & grass, colours.grid);
        painter.fillRect(QRectF(grass.left(), first.y() + i * gap, grass.width(), 1) & grass, colours.grid);
    }
}

void drawFurniture(QPainter& painter, const Stage& stage, const Camera& camera, const GroundColours& colours) {
    if (stage.goal) drawGoal(painter, *stage.goal, camera, colours.goal);
    if (!stage.field || stage.field->boundary() == Boundary::open) return;
    const bool walls = stage.field->boundary() == Boundary::walls;
    painter.setPen(QPen(colours.fence, walls ? 2.5 : 1, walls ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(camera.toPixels({}, stage.field->size()) & QRectF({}, camera.viewport).adjusted(-9, -9, 9, 9));
}

} // namespace drover
