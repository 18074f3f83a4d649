#include "ui/field/video_view.h"

#include "ui/figures/colours.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

namespace drover {

VideoView::VideoView() {
    setObjectName("videoView");
    setAccessibleName(tr("Footage"));
    setMinimumSize(300, 280);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void VideoView::setContent(Content content) {
    content_ = std::move(content);
    update();
}

QTransform VideoView::toWidget() const {
    const QSizeF picture(content_.still->width, content_.still->height);
    const double zoom = std::min(width() / picture.width(), height() / picture.height());
    return {zoom, 0, 0, zoom, (width() - zoom * picture.width()) / 2, (height() - zoom * picture.height()) / 2};
}

void VideoView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!content_.still) {
        painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("Drop an overhead video, or a folder of images, on the window to track it. Drop it "
                            "together with another tracker's file to "
                            "see and correct those tracks."));
        return;
    }
    painter.setTransform(toWidget());
    painter.setClipRect(0, 0, content_.still->width, content_.still->height);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(0, 0, imageOf(*content_.still));
    if (content_.subject)
        drawOverlay(painter, content_.subject, content_.still->number, content_.withMap, 1 / toWidget().m11());
    painter.resetTransform();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(qColour(ink::vermilion), 1.5));
    for (const Vec2 pixel : content_.still->found) painter.drawEllipse(placeOf(pixel), 3.5, 3.5);
    painter.setPen(QPen(Qt::yellow, 2));
    for (const Vec2 pixel : content_.marks) painter.drawRect(QRectF(placeOf(pixel) - QPointF(4, 4), QSizeF(8, 8)));
}

void VideoView::mousePressEvent(QMouseEvent* event) {
    if (!content_.still || event->button() != Qt::LeftButton) return;
    const QPointF at = toWidget().inverted().map(event->position());
    if (QRectF(0, 0, content_.still->width, content_.still->height).contains(at))
        Q_EMIT clicked(
            {std::max(0.0, std::round(10 * at.x() - 5) / 10), std::max(0.0, std::round(10 * at.y() - 5) / 10)});
}

} // namespace drover
