#pragma once

#include "analysis/clean/suggested_merges.h"
#include "ui/document/document.h"

#include <QWidget>

namespace drover {

/// Each track of one clip as a bar along the time, in the order of their starts. A click goes to that animal and
/// moment.
class TrackBars : public QWidget {
    Q_OBJECT

public:
    explicit TrackBars(Document& document);

    /// `recording` may be null.
    void setClip(std::shared_ptr<const Recording> recording, std::size_t clip);
    /// The first is drawn boldly.
    void setMerges(std::vector<SuggestedMerge> merges);
    /// Of the recording's frames.
    void showFrame(std::size_t frame);
    std::size_t barCount() const { return bars_.size(); }
    /// Where the bar of an animal passes a frame.
    QPointF placeOf(SuggestedMerge::End end) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Bar {
        std::uint32_t animal = 0;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> runs; ///< the first and the last frame of each
    };

    QRectF plot() const;
    double rowHeight() const;
    double xOf(std::size_t frame) const;
    void paintAxis(QPainter& painter) const;

    Document& document_;
    std::shared_ptr<const Recording> recording_;
    Range times_;
    double interval_ = 1; ///< between frames
    std::vector<Bar> bars_;
    std::map<std::uint32_t, std::size_t> rowOf_;
    std::vector<SuggestedMerge> merges_;
    std::size_t frame_ = 0;
    std::size_t prefix_ = 0; ///< of each id, which names the flight
};

} // namespace drover
