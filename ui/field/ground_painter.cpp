#include "ui/field/ground_painter.h"

#include "core/base/statistics.h"
#include "ui/figures/colours.h"

#include <QPainterPath>

namespace drover {
namespace {

void drawFlag(QPainter& painter, QPointF foot, const QColor& colour) {
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(colour);
    painter.drawLine(foot, foot - QPointF(0, 16));
    painter.drawPolygon(QPolygonF({foot - QPointF(0, 16), foot - QPointF(-10, 12), foot - QPointF(0, 8)}));
}

QPolygonF pixelsOf(const Outline& outline, const Camera& camera) {
    QPolygonF pixels;
    for (const Vec2 corner : outline) pixels.append(camera.toPixel(corner));
    return pixels;
}

void drawCircle(QPainter& painter, const Circle& circle, const Camera& camera) {
    painter.drawEllipse(camera.toPixel(circle.centre), camera.zoom * circle.radius, camera.zoom * circle.radius);
}

void drawChevron(QPainter& painter, QPointF tip, Vec2 way) {
    const QPointF back(-7 * way.x, 7 * way.y);
    const QPointF side(5 * way.y, 5 * way.x);
    painter.drawPolyline(QPolygonF({tip + back + side, tip, tip + back - side}));
}

void drawGoal(QPainter& painter, const GoalSettings& goal, const Field& field, const Camera& camera,
              const QColor& colour) {
    const Vec2 position = goal.position.value_or(Vec2{});
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(withAlpha(colour, 45));
    if (goal.kind == GoalKind::point) {
        drawCircle(painter, {position, goal.radius}, camera);
        drawFlag(painter, camera.toPixel(position), colour);
    } else if (goal.kind == GoalKind::direction) {
        const Vec2 way = direction(toRadians(goal.direction));
        const Vec2 reach = length(field.size()) * leftOf(way);
        painter.save();
        if (field.boundary() != Boundary::open) painter.setClipRect(camera.toPixels({}, field.size()));
        painter.drawPolyline(pixelsOf({position - reach, position + reach}, camera));
        for (int i = -12; i <= 12; ++i)
            drawChevron(painter, camera.toPixel(position + i / 12.0 * reach + 12 / camera.zoom * way), way);
        painter.restore();
    } else if (goal.kind == GoalKind::path) {
        const Outline& corners = goal.path.corners;
        painter.setPen(
            QPen(withAlpha(colour, 40), 2 * goal.radius * camera.zoom, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(pixelsOf(corners, camera));
        painter.setPen(QPen(withAlpha(colour, 170), 1.5));
        for (const Segment& side : sidesOf(corners, false))
            drawChevron(painter, camera.toPixel(side.to), unit(side.to - side.from));
        drawFlag(painter, camera.toPixel(corners.back()), colour);
    }
}

void drawLayout(QPainter& painter, const Backdrop& backdrop, const Camera& camera, const GroundColours& colours) {
    const Layout& layout = backdrop.field->layout();
    painter.setPen(Qt::NoPen);
    painter.setBrush(
        withAlpha(backdrop.goal && backdrop.goal->kind == GoalKind::pen ? colours.goal : colours.fence, 45));
    for (const Outline& pen : layout.pens) painter.drawPolygon(pixelsOf(pen, camera));
    painter.setPen(QPen(colours.rock.darker(150), 1));
    painter.setBrush(colours.rock);
    for (const Circle& round : layout.rounds) drawCircle(painter, round, camera);
    for (const Outline& polygon : layout.polygons) painter.drawPolygon(pixelsOf(polygon, camera));
    painter.setPen(QPen(colours.fence, 2.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawPolygon(pixelsOf(layout.arena, camera));
    for (const Segment& rail : layout.rails()) {
        const QPolygonF ends = pixelsOf({rail.from, rail.to}, camera);
        painter.setPen(QPen(colours.fence, 2));
        painter.drawPolyline(ends);
        if (QLineF(ends[0], ends[1]).length() < 8) continue; // posts so close would only thicken it
        painter.setPen(QPen(colours.fence, 5, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoints(ends);
    }
}

} // namespace

GroundColours groundColours(bool dark, Habitat habitat) {
    GroundColours colours{0xA9C98B, 0xD5DECB, 0x9FC081, 0x6B4A2B,
                          0x9A958A, 0x14538C, 0x1C241A, QColor(255, 255, 255, 190)};
    if (dark) colours = {0x36503A, 0x232B25, 0x3F5B43, 0xC9A878, 0x7A766E, 0x8CC8FF, 0xF0F0E8, QColor(0, 0, 0, 130)};
    if (habitat == Habitat::pasture) return colours;
    if (habitat == Habitat::neutral) {
        colours.grass = dark ? 0x303236 : 0xFAFAF8;
        colours.grid = dark ? 0x3A3C41 : 0xEBEAE6;
        colours.beyond = dark ? 0x222326 : 0xDAD9D5;
        return colours;
    }
    colours.grass = dark ? 0x24455A : 0x8FC0DA;
    colours.grid = dark ? 0x2B4F66 : 0x85B7D2;
    colours.beyond = dark ? 0x1E262C : 0xD3E0E7;
    return colours;
}

void drawSketch(QPainter& painter, std::span<const Shape> shapes, const Camera& camera, const GroundColours& colours) {
    for (const Shape& shape : shapes) {
        const QPolygonF corners = pixelsOf(shape.corners, camera);
        painter.setPen(QPen(colours.text, 1, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        shape.closed ? painter.drawPolygon(corners) : painter.drawPolyline(corners);
        if (shape.radius > 0) drawCircle(painter, {shape.corners[0], shape.radius}, camera);
        painter.setPen(QPen(colours.text, 1));
        painter.setBrush(colours.plate);
        for (const QPointF corner : corners) painter.drawRect(QRectF(corner - QPointF(2.5, 2.5), QSizeF(5, 5)));
    }
}

void drawRaster(QPainter& painter, const Raster& raster, const Camera& camera, double opacity) {
    painter.save();
    painter.setOpacity(opacity);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(camera.toPixels(raster.grid.northWest, raster.grid.southEast()), imageOf(raster));
    painter.restore();
}

void drawGround(QPainter& painter, const Backdrop& backdrop, const Camera& camera, const GroundColours& colours) {
    const QRectF view({}, camera.viewport);
    const bool bounded = backdrop.field && backdrop.field->boundary() != Boundary::open;
    const QRectF grass = bounded ? camera.toPixels({}, backdrop.field->size()) & view : view;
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
    if (backdrop.ground) drawRaster(painter, *backdrop.ground, camera);
    if (!backdrop.field || backdrop.field->layout().arena.empty()) return;
    QPainterPath outside;
    outside.addRect(view);
    outside.addPolygon(pixelsOf(backdrop.field->layout().arena, camera));
    painter.fillPath(outside, withAlpha(colours.beyond, backdrop.ground ? 90 : 255));
}

void drawFurniture(QPainter& painter, const Backdrop& backdrop, const Camera& camera, const GroundColours& colours) {
    if (!backdrop.field) return;
    if (backdrop.goal) drawGoal(painter, *backdrop.goal, *backdrop.field, camera, colours.goal);
    drawLayout(painter, backdrop, camera, colours);
    if (backdrop.field->boundary() == Boundary::open) return;
    const bool walls = backdrop.field->boundary() == Boundary::walls;
    painter.setPen(QPen(colours.fence, walls ? 2.5 : 1, walls ? Qt::SolidLine : Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(camera.toPixels({}, backdrop.field->size()) & QRectF({}, camera.viewport).adjusted(-9, -9, 9, 9));
}

} // namespace drover
