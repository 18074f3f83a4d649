#include "ui/figures/plot_parts.h"

#include "ui/figures/lettering.h"

namespace drover {

MapLayer::MapLayer(QCustomPlot* plot, const MapParts& map, const ChartStyle& style)
    : DataLayer(plot), map_(map), surface_(map.surface ? rasterOf(*map.surface, map.bar.value()) : Raster()),
      masked_(blend(style.background, style.text, 0.25F)), picturePixels_(style.picturePixels) {}

void MapLayer::drawPictures(QCPPainter& painter) const {
    const QRect axes = clipRect();
    const double sharpness =
        painter.modes().testFlag(QCPPainter::pmVectorized) ? picturePixels_ : painter.deviceTransform().m11();
    QImage image(axes.size() * sharpness, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter inner(&image);
    inner.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const Raster* raster : {map_.picture.get(), &surface_}) {
        if (raster == nullptr || raster->pixels.empty()) continue;
        const QRectF place(sharpness * (pixelOf(raster->grid.northWest) - axes.topLeft()),
                           sharpness * (pixelOf(raster->grid.southEast()) - axes.topLeft()));
        const QImage whole = imageOf(*raster);
        // Qt's painter takes only four pixels into account when it shrinks.
        inner.drawImage(place, place.width() < whole.width()
                                   ? whole.scaled(place.size().toSize().expandedTo({1, 1}), Qt::IgnoreAspectRatio,
                                                  Qt::SmoothTransformation)
                                   : whole);
        inner.setOpacity(1 - groundShowing); // for what lies on it
    }
    inner.end();
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.drawImage(QRectF(axes), image);
}

void MapLayer::draw(QCPPainter* painter) {
    if (map_.picture || map_.surface) drawPictures(*painter);
    for (const auto& [centre, value] : map_.cells) {
        // A masked cell is smaller, so that in grey too it looks unlike every value.
        const Vec2 half = (std::isfinite(value) ? 0.5 : 0.25) * Vec2{map_.cell, map_.cell};
        const QRectF area = QRectF(pixelOf(centre - half), pixelOf(centre + half)).normalized();
        if (!area.intersects(clipRect())) continue;
        // The overlap closes the hairlines that PDF viewers show between rectangles.
        const double overlap = area.height() > 20 ? 0.8 : 0.3;
        painter->fillRect(area.adjusted(0, 0, overlap, overlap),
                          std::isfinite(value) ? qColour(map_.bar.value().colourOf(value)) : masked_);
    }
}

void AreaLayer::draw(QCPPainter* painter) {
    painter->setAntialiasing(true);
    painter->setPen(Qt::NoPen);
    painter->setBrush(fill_);
    QPolygonF outline;
    for (const Vec2 point : outlines_)
        isFinite(point) ? outline.append(pixelOf(point)) : painter->drawPolygon(std::exchange(outline, {}));
    painter->drawPolygon(outline);
}

void FrameLayer::drawBar(QCPPainter& painter) const {
    constexpr int steps = 128;
    const QRectF& strip = layout.bar;
    // Each reaches under the later ones, which leaves no hairlines.
    for (int step = 0; step < steps; ++step)
        painter.fillRect(strip.adjusted(0, 0, 0, -strip.height() * step / steps),
                         qColour(bar.value().colourAt((step + 0.5) / steps)));
    painter.setPen(QPen(blend(background_, text_, 0.85F), 0.8));
    for (const double y : layout.barTicks) painter.drawLine(QLineF(strip.right(), y, strip.right() + tickLength, y));
}

void FrameLayer::draw(QCPPainter* painter) {
    if (!layout.bar.isEmpty()) drawBar(*painter);
    for (const QRectF& plate : {layout.plate, layout.scalePlate})
        if (!plate.isEmpty()) painter->fillRect(plate, withAlpha(background_, 215));
    if (!layout.scalePlate.isEmpty())
        painter->fillRect(QRectF(layout.scaleBar.p1(), layout.scaleBar.p2()).adjusted(0, -1, 0, 1), text_);
    painter->setAntialiasing(true);
    for (std::size_t i = 0; i < layout.icons.size(); ++i) {
        const QRectF icon = layout.icons[i].adjusted(1, 2, -1, -2);
        if (looks[i].fill != Qt::NoBrush) painter->fillRect(icon, looks[i].fill);
        painter->setPen(looks[i].line);
        if (looks[i].line != Qt::NoPen)
            painter->drawLine(QLineF(icon.left(), icon.center().y(), icon.right(), icon.center().y()));
        if (looks[i].mark.isNone()) continue;
        looks[i].mark.applyTo(painter, {});
        looks[i].mark.drawShape(painter, icon.center() + QPointF(3, 0));
    }
    painter->setAntialiasing(false);
    for (const TextLine& line : layout.lines) {
        painter->save();
        painter->setFont(fontFor(font_, line.kind));
        painter->setPen(line.kind == TextLine::Kind::faint ? blend(background_, text_, 0.7F) : text_);
        painter->translate(line.start);
        if (line.kind == TextLine::Kind::upright) painter->rotate(-90);
        if (line.kind == TextLine::Kind::outlined) {
            QPainterPath glyphs;
            glyphs.addText({}, painter->font(), line.text);
            painter->setRenderHint(QPainter::Antialiasing);
            painter->strokePath(glyphs, QPen(QColor(0, 0, 0, 200), 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter->setPen(Qt::white);
        }
        painter->drawText(QPointF(), line.text);
        painter->restore();
    }
}

} // namespace drover
