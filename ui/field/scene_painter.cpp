#include "ui/field/scene_painter.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "ui/field/framing.h"
#include "ui/field/ground_painter.h"
#include "ui/figures/colours.h"

#include <QObject>
#include <QPainterPath>

namespace drover {
namespace {

constexpr double margin = 8;
constexpr std::size_t mostSprites = 20'000; // unless the view is near enough to show their shapes

void drawTrails(QPainter& painter, const Picture& picture, const Camera& camera, const QColor& colour) {
    QVector<QLineF> lines;
    for (const std::vector<Vec2>& trail : picture.scene.trails)
        for (std::size_t i = 1; i < trail.size(); ++i)
            if (const Vec2 step = trail[i] - trail[i - 1]; shortest(step, picture.backdrop.period) == step)
                lines.append({camera.toPixel(trail[i - 1]), camera.toPixel(trail[i])});
    painter.setPen(QPen(withAlpha(colour, 70), 0));
    painter.drawLines(lines);
}

/// Writes two pixels by two for each animal straight into a picture, which is some thirty times as fast as a sprite.
void drawDots(QPainter& painter, const Picture& picture, const Camera& camera) {
    constexpr int shades = 64;
    std::array<QRgb, shades> colours{};
    for (int shade = 0; shade < shades; ++shade) colours[shade] = qColour(scaleColour(shade / (shades - 1.0))).rgb();
    QImage dots(camera.viewport.toSize(), QImage::Format_ARGB32_Premultiplied);
    dots.fill(Qt::transparent);
    auto* pixels = reinterpret_cast<QRgb*>(dots.bits());
    const qsizetype width = dots.width();
    const QRgb plain = picture.backdrop.habitat == Habitat::neutral ? 0xFF6482A8 : 0xFFFBF8EE;
    const auto& herd = picture.scene.moment.herd;
    for (std::size_t i = 0; i < herd.size(); ++i) {
        const QPointF at = camera.toPixel(herd[i].position);
        if (!(at.x() >= 0 && at.y() >= 0 && at.x() < dots.width() - 1 && at.y() < dots.height() - 1)) continue;
        const double shade = picture.shading.empty() ? missing : picture.shading[i] / picture.shadingTop;
        QRgb* corner = pixels + static_cast<qsizetype>(at.y()) * width + static_cast<qsizetype>(at.x());
        corner[0] = corner[1] = corner[width] = corner[width + 1] =
            std::isnan(shade) ? plain : colours[qRound(std::clamp(shade, 0.0, 1.0) * (shades - 1))];
    }
    painter.drawImage(0, 0, dots);
}

void drawDogOverlays(QPainter& painter, const Picture& picture, const Camera& camera) {
    if (!picture.backdrop.flightDistance) return;
    const double radius = camera.zoom * *picture.backdrop.flightDistance;
    for (const Dog& dog : picture.scene.moment.dogs) {
        const QPointF at = camera.toPixel(dog.position);
        painter.setPen(QPen(withAlpha(ink::vermilion, 190), 1, Qt::DashLine));
        painter.setBrush(withAlpha(ink::vermilion, 25));
        if (picture.options.flightZones && radius < 1e4) painter.drawEllipse(at, radius, radius);
        if (!picture.options.steeringPoints) continue;
        const QPointF target = camera.toPixel(dog.target);
        painter.drawLine(at, target);
        painter.setPen(QPen(qColour(ink::vermilion), 2));
        painter.drawLine(target - QPointF(4, 4), target + QPointF(4, 4));
        painter.drawLine(target - QPointF(4, -4), target + QPointF(4, -4));
    }
}

/// Draws `text` on a plate with its top left corner at `corner`, and returns the plate.
QRectF drawLabel(QPainter& painter, QPointF corner, const QString& text, double width, const GroundColours& colours) {
    const QRectF room(corner + QPointF(5, 2), QSizeF(width - 10, 200));
    const QRectF used = painter.boundingRect(room, Qt::TextWordWrap, text);
    const QRectF plate = used.adjusted(-5, -2, 5, 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.plate);
    painter.drawRoundedRect(plate, 3, 3);
    painter.setPen(colours.text);
    painter.drawText(room, Qt::TextWordWrap, text);
    return plate;
}

void drawScaleBar(QPainter& painter, const Camera& camera, const Units& units, const QColor& colour) {
    const double length = roundNumberBelow(std::min(110.0, camera.viewport.width() / 3) / camera.zoom);
    const QPointF right(camera.viewport.width() - margin - 2, camera.viewport.height() - margin - 2);
    const QPointF left = right - QPointF(length * camera.zoom, 0);
    painter.setPen(QPen(colour, 1.5));
    painter.drawPolyline(QPolygonF({left - QPointF(0, 5), left, right, right - QPointF(0, 5)}));
    painter.drawText(QRectF(right - QPointF(200, 45), right - QPointF(4, 4)), Qt::AlignRight | Qt::AlignBottom,
                     QString::fromStdString(units.lengthInWords(length)));
}

/// Draws a colour key that stands on `foot`, and returns the height that it took.
double drawKey(QPainter& painter, QPointF foot, const QString& label, const Range& range,
               const GroundColours& colours) {
    const double line = painter.fontMetrics().height();
    const double width = std::max(100, painter.fontMetrics().horizontalAdvance(label) + 10);
    const QRectF plate(foot - QPointF(0, 2 * line + 12), QSizeF(width, 2 * line + 12));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.plate);
    painter.drawRoundedRect(plate, 3, 3);
    const QRectF inside = plate.adjusted(5, 2, -5, -2);
    QLinearGradient gradient(inside.topLeft(), inside.topRight());
    for (int stop = 0; stop <= 8; ++stop) gradient.setColorAt(stop / 8.0, qColour(scaleColour(stop / 8.0)));
    painter.fillRect(QRectF(inside.left(), inside.top() + line + 1, inside.width(), 6), gradient);
    painter.setPen(colours.text);
    painter.drawText(inside, Qt::AlignTop, label);
    painter.drawText(inside, Qt::AlignBottom, QString::fromStdString(rounded(range.low, 2)));
    painter.drawText(inside, Qt::AlignBottom | Qt::AlignRight, QString::fromStdString(rounded(range.high, 2)));
    return plate.height() + 4;
}

double drawKeyOfStates(QPainter& painter, QPointF foot, std::span<const std::string> names,
                       const GroundColours& colours) {
    const QPointF corner = foot - QPointF(0, painter.fontMetrics().height() + 4);
    if (names.empty()) return 0;
    const QRectF plate(corner,
                       foot + QPointF(drawStateKey(painter, corner + QPointF(5, 2), names, Qt::transparent) + 10, 0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours.plate);
    painter.drawRoundedRect(plate, 3, 3);
    drawStateKey(painter, corner + QPointF(5, 2), names, colours.text);
    return plate.height() + 4;
}

void drawOutline(QPainter& painter, const Scene::Tracked& one, const Camera& camera, double body, QColor colour,
                 bool selected) {
    const double along = one.body.length > 0 ? camera.zoom * one.body.length / 2 : body / 2;
    const double across = std::isnan(one.body.bearing) ? along : std::fmax(camera.zoom * one.body.width / 2, along / 4);
    const double gap = selected ? 2 : 0;
    painter.save();
    painter.translate(camera.toPixel(one.position));
    painter.rotate(std::isnan(one.body.bearing) ? 0 : -one.body.bearing);
    painter.setPen(selected ? QPen(Qt::yellow, 2.5) : QPen(colour, 1.2, one.id.empty() ? Qt::DotLine : Qt::SolidLine));
    painter.drawEllipse(QPointF(), along + gap, across + gap);
    painter.restore();
}

/// Ids, the selection and, on footage, an outline that leaves the real animal to be seen.
void drawTracked(QPainter& painter, const Picture& picture, const Camera& camera, double body,
                 const GroundColours& colours) {
    painter.setBrush(Qt::NoBrush);
    for (std::size_t i = 0; i < picture.scene.tracked.size(); ++i) {
        const Scene::Tracked& one = picture.scene.tracked[i];
        const QPointF at = camera.toPixel(one.position);
        if (!QRectF({}, camera.viewport).adjusted(-body, -body, body, body).contains(at)) continue;
        const bool selected = std::ranges::count(picture.selected, one.id) > 0;
        if (selected || picture.footage.still) {
            QColor colour = one.isHerd ? QColor(0x30, 0xB0, 0xFF) : qColour(ink::vermilion);
            if (i < picture.shading.size() && !std::isnan(picture.shading[i]))
                colour = qColour(scaleColour(picture.shading[i] / picture.shadingTop));
            drawOutline(painter, one, camera, body, colour, selected);
        }
        if (!picture.options.ids && !selected) continue;
        const QPointF corner = at + QPointF(body / 3, -body / 3);
        painter.setPen(Qt::black); // a shadow, so that it reads on any ground
        const QString id =
            QString::fromStdString(one.id.substr(std::min(one.id.size(), picture.scene.idPrefix.size())));
        if (picture.footage.still) painter.drawText(corner + QPointF(1, 1), id);
        painter.setPen(colours.text);
        painter.drawText(corner, id);
    }
}

void drawPointers(QPainter& painter, const Picture& picture, const Camera& camera, const GroundColours& colours) {
    for (const Pointer& pointer : pointersOf(picture.scene, picture.backdrop, camera)) {
        painter.save();
        painter.translate(pointer.tip);
        painter.rotate(-toDegrees(angleBetween({1, 0}, pointer.way)));
        painter.setPen(QPen(colours.text, 1));
        painter.setBrush(pointer.toDog ? qColour(ink::vermilion) : colours.plate);
        painter.drawPolygon(QPolygonF({{0, 0}, {-14, 7}, {-14, -7}}));
        painter.restore();
        const QSizeF plate = QSizeF(painter.fontMetrics().size(0, pointer.words)) + QSizeF(12, 4);
        const QPointF middle =
            pointer.tip + QPointF(-pointer.way.x * (18 + plate.width() / 2), pointer.way.y * (18 + plate.height() / 2));
        const double left =
            std::max(0.0, std::min(middle.x() - plate.width() / 2, camera.viewport.width() - plate.width()));
        drawLabel(painter, {left, middle.y() - plate.height() / 2}, pointer.words, plate.width(), colours);
    }
}

void drawKeptPaths(QPainter& painter, const Picture& picture, const Camera& camera, const GroundColours& colours) {
    if (!picture.keptPaths) return;
    for (const KeptPath& path : *picture.keptPaths) {
        QPainterPath line;
        for (std::size_t i = 0; i < path.points.size(); ++i) {
            const Vec2 step = i > 0 ? path.points[i] - path.points[i - 1] : Vec2{};
            if (i > 0 && shortest(step, picture.backdrop.period) == step)
                line.lineTo(camera.toPixel(path.points[i]));
            else
                line.moveTo(camera.toPixel(path.points[i]));
        }
        if (path.number > 0) painter.strokePath(line, QPen(QColor(255, 255, 255, 170), 4.5));
        painter.strokePath(line, path.number > 0 ? QPen(qColour(path.colour), 2.5)
                                                 : QPen(qColour(path.colour), 1, Qt::DotLine));
    }
    // Paths often end together, so each has its number at another point of the way.
    std::size_t sixths = 6;
    for (const KeptPath& path : *picture.keptPaths)
        if (path.number > 0)
            drawLabel(painter, camera.toPixel(path.points[(path.points.size() - 1) * sixths-- / 6]) + QPointF(4, 4),
                      QString::number(path.number), 40, colours);
}

void drawLabels(QPainter& painter, const Picture& picture, const Camera& camera, const GroundColours& colours) {
    const double width = camera.viewport.width() - 2 * margin;
    const QFont plain = painter.font();
    QFont bold = plain;
    bold.setBold(true);
    painter.setFont(bold);
    const QRectF title = drawLabel(painter, {margin, margin}, picture.backdrop.title, width, colours);
    painter.setFont(plain);
    if (!picture.scene.note.isEmpty())
        drawLabel(painter, title.bottomLeft() + QPointF(0, 3), picture.scene.note, width, colours);
    drawScaleBar(painter, camera, picture.backdrop.units, colours.text);
    QPointF foot(margin, camera.viewport.height() - margin);
    if (picture.options.colourBy == ColourBy::state) {
        foot.ry() -= drawKeyOfStates(painter, foot, picture.scene.stateNames, colours);
    } else if (!picture.shading.empty()) {
        foot.ry() -= drawKey(painter, foot, shadingLabel(picture.options.colourBy, picture.backdrop.units),
                             {0, picture.shadingTop}, colours);
    }
    if (picture.map) drawKey(painter, foot, QObject::tr("Map: spread (°)"), picture.map->degrees, colours);
}

} // namespace

void ScenePainter::drawAnimals(QPainter& painter, const Picture& picture, const Camera& camera, double body,
                               bool asDots) {
    const Snapshot& moment = picture.scene.moment;
    const QRectF visible = QRectF({}, camera.viewport).adjusted(-body, -body, body, body);
    painter.setRenderHint(QPainter::Antialiasing, false);
    sprites_.setSize(body, painter.device()->devicePixelRatio(), picture.backdrop.habitat);
    if (asDots) drawDots(painter, picture, camera);
    for (std::size_t i = 0; i < moment.herd.size() && !asDots; ++i)
        if (const QPointF at = camera.toPixel(moment.herd[i].position); visible.contains(at))
            sprites_.draw(painter, at, moment.herd[i].bearing,
                          picture.shading.empty() ? missing : picture.shading[i] / picture.shadingTop);

    painter.setRenderHint(QPainter::Antialiasing);
    const auto drawAt = [&](Vec2 position, Vec2 heading, void (*draw)(QPainter&, double)) {
        if (!visible.contains(camera.toPixel(position))) return;
        painter.save();
        painter.translate(camera.toPixel(position));
        painter.rotate(-toDegrees(angleBetween({1, 0}, heading)));
        draw(painter, std::max(1.25 * body, 17.0));
        painter.restore();
    };
    for (const Vec2 person : picture.scene.people) drawAt(person, {1, 0}, drawPerson);
    for (const Dog& dog : moment.dogs)
        drawAt(dog.position, dog.heading, picture.backdrop.habitat == Habitat::water ? drawShark : drawDog);
}

void ScenePainter::paint(QPainter& painter, const Picture& picture, const Camera& camera, bool dark) {
    const GroundColours colours =
        groundColours(dark || picture.footage.still || picture.backdrop.ground, picture.backdrop.habitat);
    const Snapshot& moment = picture.scene.moment;
    const double usualSmallest = picture.backdrop.habitat == Habitat::pasture ? 8 : 11;
    const double smallest = moment.herd.size() > 3000 ? 4 : usualSmallest;
    const double body = std::clamp(camera.zoom * picture.backdrop.bodyLength, smallest, 90.0);

    picture.footage.still ? drawFootage(painter, picture.footage, camera)
                          : drawGround(painter, picture.backdrop, camera, colours);
    if (picture.map) drawRaster(painter, picture.map->raster, camera, 0.67);
    painter.setRenderHint(QPainter::Antialiasing);
    drawFurniture(painter, picture.backdrop, camera, colours);
    drawKeptPaths(painter, picture, camera, colours);
    drawTrails(painter, picture, camera, colours.text);
    drawDogOverlays(painter, picture, camera);

    if (!picture.footage.still)
        drawAnimals(painter, picture, camera, body, moment.herd.size() > mostSprites && body == smallest);
    drawTracked(painter, picture, camera, body, colours);
    drawSketch(painter, picture.sketch, camera, colours);
    if (!picture.footage.still) drawPointers(painter, picture, camera, colours);
    drawLabels(painter, picture, camera, colours);
}

} // namespace drover
