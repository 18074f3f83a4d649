#pragma once

#include <QIcon>
#include <QPainter>
#include <functional>

namespace drover {

/// Drawn on a grid of 16 with a pen of `colour`. The style's own icons would not follow the palette.
inline QIcon drawnIcon(const QColor& colour, const std::function<void(QPainter&)>& draw) {
    QPixmap picture(64, 64);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(4, 4);
    painter.setPen(QPen(colour, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    draw(painter);
    painter.end();
    return {picture};
}

inline QIcon strokeIcon(const QColor& colour, std::initializer_list<QList<QPointF>> strokes) {
    return drawnIcon(colour, [&](QPainter& painter) {
        for (const QList<QPointF>& stroke : strokes) painter.drawPolyline(QPolygonF(stroke));
    });
}

} // namespace drover
