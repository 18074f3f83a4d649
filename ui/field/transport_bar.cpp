#include "ui/field/transport_bar.h"

#include "ui/controls/widgets.h"
#include "ui/figures/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QProxyStyle>
#include <QSlider>
#include <QToolButton>

namespace drover {
namespace {

constexpr int timelineSteps = 100'000;

/// A click on the timeline goes to that moment, as in a video player.
class JumpingStyle : public QProxyStyle {
public:
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        return hint == SH_Slider_AbsoluteSetButtons ? int{Qt::LeftButton}
                                                    : QProxyStyle::styleHint(hint, option, widget, data);
    }
};

QIcon iconOf(std::initializer_list<QPolygonF> shapes, const QColor& colour) {
    return drawnIcon(colour, [&](QPainter& painter) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        for (const QPolygonF& shape : shapes) painter.drawPolygon(shape);
    });
}

} // namespace

TransportBar::TransportBar(QWidget* parent)
    : QWidget(parent), reset(new QAction(tr("&Reset"), this)), play(new QAction(tr("&Play"), this)),
      step(new QAction(tr("&Step"), this)), timeline_(new QSlider(Qt::Horizontal)), clock_(makeLabel()),
      speed_(new QComboBox), clips_(new ClipStrip), states_(new StateStrip) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 0, 2, 0);
    column->setSpacing(1);
    column->addWidget(timeline_);
    column->addWidget(clips_);
    column->addWidget(states_);
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    row->setSpacing(4);
    row->addWidget(makeToolButton(reset, "reset", Qt::CTRL | Qt::Key_R, tr("Go back to the start")));
    row->addWidget(makeToolButton(play, "play", Qt::CTRL | Qt::Key_P, tr("Play or pause")));
    row->addWidget(makeToolButton(step, "step", Qt::CTRL | Qt::Key_Period, tr("Pause, and go on by one frame")));
    play->setCheckable(true);
    play->setChecked(true);
    connect(play, &QAction::toggled, this, &TransportBar::drawIcons);

    auto* jumping = new JumpingStyle;
    jumping->setParent(timeline_);
    timeline_->setStyle(jumping);
    timeline_->setObjectName("timeline");
    timeline_->setAccessibleName(tr("Timeline"));
    timeline_->setToolTip(tr("Go to a moment"));
    timeline_->setRange(0, timelineSteps);
    timeline_->setSingleStep(timelineSteps / 200);
    timeline_->setPageStep(timelineSteps / 10);
    connect(timeline_, &QSlider::valueChanged, this, [this](int place) {
        if (!times_.empty()) Q_EMIT sought(times_.low + times_.size() * place / timelineSteps);
    });
    clock_->setObjectName("clock");
    clock_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    clock_->setFixedWidth(fontMetrics().horizontalAdvance("00000 frame"));

    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0})
        speed_->addItem(QString("×%1").arg(speed), speed);
    speed_->setObjectName("speed");
    speed_->setAccessibleName(tr("Speed"));
    speed_->setToolTip(tr("How many times faster than life to play"));
    setSpeed(1);
    row->addWidget(clips_->choosers(), 1);
    row->addStretch();
    connect(clips_, &ClipStrip::chosen, this, &TransportBar::sought);
    connect(states_, &StateStrip::chosen, this, &TransportBar::sought);
    row->addWidget(clock_);
    row->addWidget(speed_);
    drawIcons();
}

void TransportBar::drawIcons() {
    const QColor colour = palette().color(QPalette::ButtonText);
    const auto bar = [](double left) { return QPolygonF(QRectF(left, 3, 2.5, 10)); };
    const auto arrow = [](double base, double tip) { return QPolygonF({{base, 3}, {tip, 8}, {base, 13}}); };
    reset->setIcon(iconOf({bar(3), arrow(13, 5.5)}, colour));
    play->setIcon(play->isChecked() ? iconOf({bar(4), bar(9.5)}, colour) : iconOf({arrow(4, 13)}, colour));
    step->setIcon(iconOf({arrow(3, 10.5), bar(10.5)}, colour));
}

void TransportBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) drawIcons();
}

double TransportBar::speed() const {
    return speed_->currentData().toDouble();
}

void TransportBar::setSpeed(double speed) {
    const auto distance = [&](int index) { return std::abs(std::log(speed_->itemData(index).toDouble() / speed)); };
    int nearest = 0;
    for (int i = 1; i < speed_->count(); ++i)
        if (distance(i) < distance(nearest)) nearest = i;
    speed_->setCurrentIndex(nearest);
}

void TransportBar::showTime(double time, const Range& times, const Units& units) {
    if (units.timeInFrames())
        clock_->setText(tr("frame %1").arg(time, 0, 'f', 0));
    else
        clock_->setText(time < 3 * 3600 ? tr("%1 s").arg(time, 0, 'f', 1) : tr("%1 h").arg(time / 3600, 0, 'f', 2));
    clips_->showTime(time);
    if (timeline_->isSliderDown()) return;
    times_ = times;
    const QSignalBlocker quiet(timeline_);
    timeline_->setValue(times.size() > 0 ? qRound(timelineSteps * (times.clamp(time) - times.low) / times.size()) : 0);
}

bool TransportBar::scrubbing() const {
    return timeline_->isSliderDown();
}

} // namespace drover
