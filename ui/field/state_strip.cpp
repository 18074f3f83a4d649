#include "ui/field/state_strip.h"

#include "ui/controls/widgets.h"
#include "ui/field/shading.h"
#include "ui/figures/colours.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

namespace drover {
namespace {

constexpr int stripColumns = 1600;
constexpr int mostStripRows = 42;

/// The animals of a clip take the rows in turn, so that a recording of many short tracks fills them too.
QImage stripOf(const Tracks& tracks, const States& states, std::span<const double> starts) {
    std::size_t most = 1;
    for (const Frame& frame : tracks.frames) most = std::max(most, frame.herdSize());
    QImage image(stripColumns, static_cast<int>(std::min<std::size_t>(most, mostStripRows)), QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    std::map<std::uint32_t, int> rows;
    std::size_t shownClip = 0;
    for (int x = 0; x < stripColumns; ++x) {
        const double time = starts.back() * (x + 0.5) / stripColumns;
        const auto clip = static_cast<std::size_t>(std::ranges::upper_bound(starts.first(starts.size() - 1), time) -
                                                   starts.begin() - 1);
        if (std::exchange(shownClip, clip) != clip) rows.clear();
        const std::span<const Frame> frames = tracks.framesOf(tracks.clips[clip]);
        const Frame& frame =
            *(std::ranges::upper_bound(frames.subspan(1), frames[0].time + time - starts[clip], {}, &Frame::time) - 1);
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            const int y =
                rows.try_emplace(tracks.animal[row], static_cast<int>(rows.size()) % image.height()).first->second;
            if (states.at(row) != States::none && qAlpha(image.pixel(x, y)) == 0)
                image.setPixelColor(x, y, qColour(scaleColour(shadeOfState(states.at(row), states.all.size()))));
        }
    }
    return image;
}

} // namespace

StateStrip::StateStrip() {
    describe(*this, "stateStrip", tr("The state of each animal over time, a row for each. Click to go to a moment"));
    hide();
}

void StateStrip::setBreakdown(std::shared_ptr<const Breakdown> breakdown) {
    if (breakdown && breakdown->states.all.size() < 2) breakdown.reset();
    if (breakdown == breakdown_) return;
    breakdown_ = std::move(breakdown);
    if (breakdown_) {
        const std::vector<double> starts = playingStarts(breakdown_->data.tracks());
        duration_ = starts.back();
        image_ = stripOf(breakdown_->data.tracks(), breakdown_->states, starts);
        setFixedHeight(std::min(8, mostStripRows / image_.height()) * image_.height() + fontMetrics().height() + 2);
    }
    setVisible(breakdown_ != nullptr);
    update();
}

QRectF StateStrip::band() const {
    const double inset = style()->pixelMetric(QStyle::PM_SliderLength) / 2.0;
    return QRectF(rect()).adjusted(inset, 0, -inset, -fontMetrics().height() - 2);
}

void StateStrip::paintEvent(QPaintEvent* /*event*/) {
    if (!breakdown_) return;
    QPainter painter(this);
    painter.drawImage(band(), image_);
    std::vector<std::string> names;
    for (const BehaviouralState& state : breakdown_->states.all) names.push_back(state.name);
    drawStateKey(painter, band().bottomLeft() + QPointF(0, 2), names, palette().color(QPalette::WindowText));
}

void StateStrip::mousePressEvent(QMouseEvent* event) {
    Q_EMIT chosen(std::clamp((event->position().x() - band().left()) / band().width(), 0.0, 1.0) * duration_);
}

} // namespace drover
