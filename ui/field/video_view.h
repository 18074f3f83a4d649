#pragma once

#include "ui/field/video_overlay.h"

#include <QWidget>
#include <memory>
#include <vector>

namespace drover {

/// One frame of footage, with what was found in it.
class VideoView : public QWidget {
    Q_OBJECT

public:
    struct Content {
        std::shared_ptr<const Still> still; ///< null if there is no footage
        AnalysedRecording subject;          ///< empty if its tracks are not to be drawn
        bool withMap = false;
        std::vector<Vec2> marks; ///< points that the user has clicked
    };

    VideoView();
    void setContent(Content content);
    const Content& content() const { return content_; }
    /// Where a pixel of the frame is in the widget.
    QPointF placeOf(Vec2 pixel) const { return toWidget().map(QPointF(pixel.x + 0.5, pixel.y + 0.5)); }

Q_SIGNALS:
    void clicked(drover::Vec2 pixel);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QTransform toWidget() const;

    Content content_;
};

} // namespace drover
