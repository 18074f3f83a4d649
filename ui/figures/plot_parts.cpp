#include "ui/figures/plot_parts.h"

#include "ui/figures/lettering.h"

namespace drover {

const Square* SquareLayer::cellAt(Vec2 point) const {
    const auto found = std::ranges::find_if(cells_, [&](const Square& cell) {
        return std::max(std::abs(cell.centre.x - point.x), std::abs(cell.centre.y - point.y)) <= size_ / 2;
    });
    return found != cells_.end() ? &*found : nullptr;
}

void SquareLayer::draw(QCPPainter* painter) {
    for (const Square& cell : cells_) {
        // A masked cell is smaller, so that in grey too it looks unlike every value.
        const Vec2 half = (cell.colour ? 0.5 : 0.25) * Vec2{size_, size_};
        const QRectF area = QRectF(pixelOf(cell.centre - half), pixelOf(cell.centre + half)).normalized();
        if (!area.intersects(clipRect())) continue;
        // The overlap closes the hairlines that PDF viewers show between rectangles.
        const double overlap = area.height() > 20 ? 0.8 : 0.3;
        painter->fillRect(area.adjusted(0, 0, overlap, overlap), cell.colour ? qColour(*cell.colour) : masked_);
    }
}

void StrokeLayer::draw(QCPPainter* painter) {
    painter->setAntialiasing(true);
    painter->setPen(pen_);
    for (const auto& [from, to] : strokes_) painter->drawLine(pixelOf(from), pixelOf(to));
}

void FrameLayer::drawBar(QCPPainter& painter) const {
    constexpr int steps = 128;
    const QRectF& bar = layout.bar;
    // Each reaches under the later ones, which leaves no hairlines.
    for (int step = 0; step < steps; ++step)
        painter.fillRect(bar.adjusted(0, 0, 0, -bar.height() * step / steps), qColour(colourAt((step + 0.5) / steps)));
    painter.setPen(QPen(blend(background_, text_, 0.85F), 0.8));
    for (const double y : layout.barTicks) painter.drawLine(QLineF(bar.right(), y, bar.right() + tickLength, y));
}

void FrameLayer::draw(QCPPainter* painter) {
    if (!layout.bar.isEmpty()) drawBar(*painter);
    if (!layout.plate.isEmpty()) painter->fillRect(layout.plate, withAlpha(background_, 215));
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
        painter->drawText(QPointF(), line.text);
        painter->restore();
    }
}

} // namespace drover
