#include "ui/field/field_view.h"

#include "ui/field/framing.h"

#include <QMouseEvent>

namespace drover {

FieldView::FieldView(const QString& name, QWidget* parent) : QWidget(parent) {
    setObjectName(name);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(150, 150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setAccessibleDescription(tr("Drag or use the arrow keys to pan. Use the wheel, + or − to zoom."));
}

void FieldView::setPicture(Picture picture, bool follow) {
    picture_ = std::move(picture);
    if (accessibleName() != picture_.backdrop.title) setAccessibleName(picture_.backdrop.title);
    if (follow) centre_ = centreToFollow(picture_.scene.moment, picture_.backdrop.period, camera());
    update();
}

void FieldView::setCamera(Vec2 centre, double zoom) {
    centre_ = centre;
    zoom_ = zoom;
    update();
}

void FieldView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter_.paint(painter, picture_, camera(), palette().color(QPalette::Window).lightness() < 128);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(palette().color(QPalette::Mid));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void FieldView::resizeEvent(QResizeEvent* /*event*/) {
    Q_EMIT resized();
}

void FieldView::pan(QPointF pixels) {
    centre_ -= Vec2{pixels.x(), -pixels.y()} / zoom_;
    Q_EMIT panned();
    update();
}

void FieldView::mousePressEvent(QMouseEvent* event) {
    dragged_ = event->position();
}

void FieldView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton) pan(event->position() - std::exchange(dragged_, event->position()));
}

void FieldView::wheelEvent(QWheelEvent* event) {
    const Vec2 under = camera().toGround(event->position());
    Q_EMIT zoomed(std::pow(1.2, event->angleDelta().y() / 120.0));
    centre_ += under - camera().toGround(event->position());
}

void FieldView::keyPressEvent(QKeyEvent* event) {
    constexpr double stride = 40;
    switch (event->key()) {
    case Qt::Key_Left: pan({stride, 0}); break;
    case Qt::Key_Right: pan({-stride, 0}); break;
    case Qt::Key_Up: pan({0, stride}); break;
    case Qt::Key_Down: pan({0, -stride}); break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: Q_EMIT zoomed(1.25); break;
    case Qt::Key_Minus: Q_EMIT zoomed(0.8); break;
    default: QWidget::keyPressEvent(event);
    }
}

} // namespace drover
