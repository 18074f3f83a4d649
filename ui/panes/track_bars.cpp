#include "ui/panes/track_bars.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/figures/colours.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

namespace drover {

TrackBars::TrackBars(Document& document) : document_(document) {
    describe(*this, "trackBars",
             tr("Each track along the time. Click one to go to it, and Shift+click to select a second"));
    setMinimumHeight(200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setCursor(Qt::PointingHandCursor);
    connect(&document, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
}

void TrackBars::setClip(std::shared_ptr<const Recording> recording, std::size_t clip) {
    recording_ = std::move(recording);
    bars_.clear();
    rowOf_.clear();
    merges_.clear();
    update();
    if (!recording_) return;
    const Tracks& tracks = recording_->tracks;
    const Clip& own = tracks.clips[clip];
    frame_ = own.firstFrame;
    prefix_ = recording_->idPrefixIn(own).size();
    interval_ = cadenceOf(tracks).interval;
    times_ = {tracks.framesOf(own).front().time, tracks.framesOf(own).back().time + interval_};
    std::vector<std::size_t> rows(tracks.animals.size(), SIZE_MAX);
    std::vector<std::uint32_t> dueIn(tracks.animals.size(), UINT32_MAX); // the frame after its latest
    const auto endRun = [&](std::uint32_t animal) { bars_[rows[animal]].runs.back().second = dueIn[animal] - 1; };
    for (auto f = static_cast<std::uint32_t>(own.firstFrame); f < own.endFrame; ++f) {
        for (std::size_t row = tracks.frames[f].begin, end = tracks.frames[f].end; row < end; ++row) {
            const std::uint32_t animal = tracks.animal[row];
            if (dueIn[animal] != f) {
                if (tracks.animals[animal].id.empty()) continue;
                if (rows[animal] == SIZE_MAX) {
                    rows[animal] = rowOf_[animal] = bars_.size();
                    bars_.push_back({animal});
                } else {
                    endRun(animal);
                }
                bars_[rows[animal]].runs.emplace_back(f, f);
            }
            dueIn[animal] = f + 1;
        }
    }
    for (const auto& [animal, row] : rowOf_) endRun(animal);
}

void TrackBars::setMerges(std::vector<SuggestedMerge> merges) {
    merges_ = std::move(merges);
    update();
}

void TrackBars::showFrame(std::size_t frame) {
    if (std::exchange(frame_, frame) != frame) update();
}

QRectF TrackBars::plot() const {
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("00000"), 2, -8, -2.0 * fontMetrics().height() - 4);
}

double TrackBars::rowHeight() const {
    return std::min(1.5 * fontMetrics().height(), plot().height() / static_cast<double>(bars_.size()));
}

double TrackBars::xOf(std::size_t frame) const {
    return plot().left() + plot().width() * (recording_->tracks.frames[frame].time - times_.low) / times_.size();
}

QPointF TrackBars::placeOf(SuggestedMerge::End end) const {
    return {xOf(end.frame), plot().top() + (static_cast<double>(rowOf_.at(end.animal)) + 0.5) * rowHeight()};
}

void TrackBars::paintAxis(QPainter& painter) const {
    const double bottom = plot().top() + rowHeight() * static_cast<double>(bars_.size()) + 1;
    const double line = fontMetrics().height();
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawLine(QPointF(plot().left(), bottom), QPointF(plot().right(), bottom));
    const double step = roundNumberBelow(times_.size() / 3);
    for (auto tick = static_cast<std::int64_t>(std::ceil(times_.low / step));
         static_cast<double>(tick) * step <= times_.high; ++tick) {
        const double time = static_cast<double>(tick) * step;
        const double x = plot().left() + plot().width() * (time - times_.low) / times_.size();
        const QString label = QString::fromStdString(rounded(time, 6));
        const double wide = fontMetrics().horizontalAdvance(label);
        painter.drawLine(QPointF(x, bottom), QPointF(x, bottom + 3));
        painter.drawText(QRectF(std::min(x - wide / 2, width() - wide), bottom + 3, wide, line),
                         Qt::AlignCenter | Qt::TextDontClip, label);
    }
    painter.drawText(QRectF(plot().left(), bottom + 3 + line, plot().width(), line), Qt::AlignCenter,
                     QString::fromStdString(withUnit("Time", recording_->tracks.units.time)));
    painter.fillRect(QRectF(xOf(frame_), plot().top(), 1, bottom - plot().top()),
                     palette().color(QPalette::WindowText));
}

void TrackBars::paintEvent(QPaintEvent* /*event*/) {
    if (bars_.empty()) return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Tracks& tracks = recording_->tracks;
    const double height = rowHeight();
    const double line = fontMetrics().height();
    const double frameWidth = plot().width() * interval_ / times_.size();
    const auto labelEvery = static_cast<std::size_t>(std::ceil(line / height));
    for (std::size_t row = 0; row < bars_.size(); ++row) {
        const Animal& animal = tracks.animals[bars_[row].animal];
        const bool isSelected = std::ranges::count(document_.selected(), animal.id) > 0;
        const double top = plot().top() + static_cast<double>(row) * height;
        const QColor plain = qColour(animal.role == Role::sheep ? ink::blue : ink::green);
        for (const auto& [first, last] : bars_[row].runs)
            painter.fillRect(QRectF(xOf(first), top + 0.15 * height, xOf(last) - xOf(first) + frameWidth,
                                    std::max(isSelected ? 2.0 : 0.0, 0.7 * height)),
                             isSelected ? qColour(ink::vermilion) : plain);
        painter.setPen(palette().color(QPalette::WindowText));
        if (row % labelEvery == labelEvery / 2)
            painter.drawText(
                QRectF(0, top + (height - line) / 2, plot().left() - 4, line), Qt::AlignRight | Qt::AlignVCenter,
                fontMetrics().elidedText(QString::fromStdString(animal.id.substr(std::min(prefix_, animal.id.size()))),
                                         Qt::ElideLeft, qRound(plot().left()) - 4));
    }
    for (std::size_t m = 0; m < merges_.size(); ++m) {
        painter.setPen(
            QPen(withAlpha(ink::vermilion, m == 0 ? 255 : 130), m == 0 ? 2 : 1, m == 0 ? Qt::SolidLine : Qt::DashLine));
        painter.drawLine(placeOf(merges_[m].earlier) + QPointF(frameWidth, 0), placeOf(merges_[m].later));
    }
    paintAxis(painter);
}

void TrackBars::mousePressEvent(QMouseEvent* event) {
    const double row = std::floor((event->position().y() - plot().top()) / rowHeight());
    if (!(row >= 0 && row < static_cast<double>(bars_.size())) || recording_ != document_.data().recording) return;
    const Bar& bar = bars_[static_cast<std::size_t>(row)];
    std::uint32_t nearest = bar.runs[0].first;
    for (const auto& [first, last] : bar.runs)
        for (std::uint32_t frame = first; frame <= last; ++frame)
            if (std::abs(xOf(frame) - event->position().x()) < std::abs(xOf(nearest) - event->position().x()))
                nearest = frame;
    const std::vector<std::string> before = document_.selected();
    document_.goTo(nearest, bar.animal);
    if (const std::string id = document_.selected()[0];
        event->modifiers().testFlag(Qt::ShiftModifier) && !before.empty() && before.back() != id)
        document_.select({before.back(), id});
}

} // namespace drover
