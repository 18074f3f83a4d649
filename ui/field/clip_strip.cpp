#include "ui/field/clip_strip.h"

#include "ui/controls/widgets.h"
#include "ui/figures/colours.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

namespace drover {

ClipStrip::ClipStrip()
    : trials_(makeList("trial", tr("Go to a trial"))), clips_(makeList("clip", tr("Go to a clip of this trial"))),
      choosers_(rowOf({trials_, clips_})) {
    describe(*this, "clipStrip", tr("The trials, with a line between their clips. Click a clip to go to its start"));
    setFixedHeight(fontMetrics().height() + 2);
    for (QComboBox* list : {trials_, clips_}) {
        list->setMinimumContentsLength(8);
        connect(list, &QComboBox::activated, this,
                [this, list] { Q_EMIT chosen(starts_[list->currentData().toULongLong()]); });
    }
    hide();
    choosers_->hide();
}

void ClipStrip::setRecording(std::shared_ptr<const Recording> recording) {
    if (recording && recording->tracks.clips.size() < 2) recording.reset();
    if (recording == recording_) return;
    recording_ = std::move(recording);
    shown_.reset();
    trials_->clear();
    if (recording_) listTrials(recording_->tracks);
    // Last, because a change of visibility resizes the field, which calls showTime at once.
    setVisible(recording_ != nullptr);
    choosers_->setVisible(recording_ != nullptr);
    showTime(time_);
}

void ClipStrip::listTrials(const Tracks& tracks) {
    starts_ = playingStarts(tracks);
    for (std::size_t c = 0; c < tracks.clips.size(); ++c)
        if (c == 0 || tracks.clips[c].trial != tracks.clips[c - 1].trial)
            trials_->addItem(tr("Trial %1").arg(QString::fromStdString(tracks.trials[tracks.clips[c].trial])),
                             qulonglong{c});
    clips_->setVisible(std::cmp_less(trials_->count(), tracks.clips.size()));
}

std::size_t ClipStrip::clipAt(double time) const {
    return static_cast<std::size_t>(std::upper_bound(starts_.begin() + 1, starts_.end() - 1, time + 1e-7) -
                                    starts_.begin()) -
           1;
}

void ClipStrip::showTime(double time) {
    time_ = time;
    if (!recording_ || shown_ == clipAt(time)) return;
    const std::vector<Clip>& all = recording_->tracks.clips;
    const std::size_t now = shown_.emplace(clipAt(time));
    std::size_t first = now;
    while (first > 0 && all[first - 1].trial == all[now].trial) --first;
    trials_->setCurrentIndex(trials_->findData(qulonglong{first}));
    clips_->clear();
    for (std::size_t c = first; c < all.size() && all[c].trial == all[now].trial; ++c)
        clips_->addItem(tr("Clip %1").arg(QString::fromStdString(all[c].name)), qulonglong{c});
    clips_->setCurrentIndex(static_cast<int>(now - first));
    update();
}

QRectF ClipStrip::band() const {
    const double inset = style()->pixelMetric(QStyle::PM_SliderLength) / 2.0;
    return QRectF(rect()).adjusted(inset, 0, -inset, 0);
}

void ClipStrip::paintEvent(QPaintEvent* /*event*/) {
    if (!recording_ || !(starts_.back() > 0)) return;
    QPainter painter(this);
    const Tracks& tracks = recording_->tracks;
    const auto areaOf = [&](std::size_t first, std::size_t end) {
        const double scale = band().width() / starts_.back();
        return QRectF(band().left() + scale * starts_[first], 0, scale * (starts_[end] - starts_[first]), height());
    };
    const QColor text = palette().color(QPalette::WindowText);
    for (std::size_t first = 0, end = 0, trial = 0; first < tracks.clips.size(); first = end, ++trial) {
        while (end < tracks.clips.size() && tracks.clips[end].trial == tracks.clips[first].trial) ++end;
        const QRectF area = areaOf(first, end);
        painter.fillRect(area, withAlpha(text, trial % 2 == 0 ? 18 : 42));
        for (std::size_t c = first + 1; c < end; ++c)
            painter.fillRect(QRectF(areaOf(c, end).left(), 0, 1, 3), withAlpha(text, 150));
        if (shown_ >= first && shown_ < end)
            painter.fillRect(areaOf(*shown_, *shown_ + 1), withAlpha(palette().color(QPalette::Highlight), 130));
        const QString name = QString::fromStdString(tracks.trials[tracks.clips[first].trial]);
        if (area.width() > 6 && fontMetrics().horizontalAdvance(name) < area.width() - 2)
            painter.drawText(area, Qt::AlignCenter, name);
    }
}

void ClipStrip::mousePressEvent(QMouseEvent* event) {
    if (recording_)
        Q_EMIT chosen(starts_[clipAt((event->position().x() - band().left()) / band().width() * starts_.back())]);
}

} // namespace drover
