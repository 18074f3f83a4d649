#pragma once

#include "analysis/groups/breakdown.h"

#include <QWidget>

namespace drover {

/// Each animal's behavioural state along the timeline, a row for each, with a key.
class StateStrip : public QWidget {
    Q_OBJECT

public:
    StateStrip();

    /// It hides itself for null, and with under two states.
    void setBreakdown(std::shared_ptr<const Breakdown> breakdown);

Q_SIGNALS:
    /// On the playing clock.
    void chosen(double time);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// The part that lies under the timeline's course.
    QRectF band() const;

    std::shared_ptr<const Breakdown> breakdown_;
    QImage image_;
    double duration_ = 0;
};

} // namespace drover
