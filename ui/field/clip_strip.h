#pragma once

#include "analysis/recording/recording.h"

#include <QWidget>

class QComboBox;

namespace drover {

/// The trials and clips of a recording along the timeline, and lists to choose them from.
class ClipStrip : public QWidget {
    Q_OBJECT

public:
    ClipStrip();

    /// For the owner to place.
    QWidget* choosers() const { return choosers_; }
    /// It hides itself for null, and for a recording of one clip.
    void setRecording(std::shared_ptr<const Recording> recording);
    void showTime(double time);

Q_SIGNALS:
    /// The start of a clip, on the playing clock.
    void chosen(double time);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void listTrials(const Tracks& tracks);
    std::size_t clipAt(double time) const;
    /// The part of the strip that lies under the timeline's course.
    QRectF band() const;

    std::shared_ptr<const Recording> recording_;
    std::vector<double> starts_; ///< of each clip, and the end of the last
    double time_ = 0;
    std::optional<std::size_t> shown_;
    QComboBox* trials_;
    QComboBox* clips_;
    QWidget* choosers_;
};

} // namespace drover
