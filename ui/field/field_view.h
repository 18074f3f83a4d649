#pragma once

#include "ui/field/scene_painter.h"

#include <QWidget>

namespace drover {

/// One herd on its ground. Drag or the arrow keys pan; the wheel, + and − zoom.
class FieldView : public QWidget {
    Q_OBJECT

public:
    explicit FieldView(const QString& name, QWidget* parent = nullptr);

    /// With `follow`, the camera keeps to the herd.
    void setPicture(Picture picture, bool follow);
    const Picture& picture() const { return picture_; }
    Camera camera() const { return {centre_, zoom_, size()}; }
    void setCamera(Vec2 centre, double zoom);

Q_SIGNALS:
    void zoomed(double factor);
    /// The user has taken the camera.
    void panned();
    void resized();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void pan(QPointF pixels);

    Picture picture_;
    ScenePainter painter_;
    Vec2 centre_;
    double zoom_ = 1;
    QPointF dragged_;
};

} // namespace drover
