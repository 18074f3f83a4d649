#include "ui/figures/figure_view.h"

#include "ui/figures/drawn_chart.h"
#include "ui/figures/icons.h"

#include <qcustomplot.h>

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QRubberBand>
#include <QToolButton>

namespace drover {

FigureView::FigureView(const QString& name, QWidget* parent)
    : QWidget(parent), buttons_(new QWidget(this)), band_(new QRubberBand(QRubberBand::Rectangle, this)),
      reading_(new QLabel(this)), playhead_(new QWidget(this)) {
    setObjectName(name);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* row = new QHBoxLayout(buttons_);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addStretch();
    zoomOut_ = addButton("zoomOut", tr("Zoom out"), tr("Show all of the figure again"));
    export_ = addButton("export", tr("Export figure…"),
                        tr("Export this figure as PDF, SVG or PNG, alone or with other panels"));
    enlarge_ =
        addButton("enlarge", tr("Fill the window"), tr("Let this figure fill the window. Drag in any figure to zoom"));
    connect(zoomOut_, &QAction::triggered, this, [this] { zoomTo({}); });
    connect(export_, &QAction::triggered, this, &FigureView::exportRequested);
    connect(enlarge_, &QAction::triggered, this, &FigureView::enlargeRequested);

    reading_->setObjectName("reading");
    reading_->setTextFormat(Qt::PlainText);
    reading_->setFrameShape(QFrame::StyledPanel);
    reading_->setMargin(3);
    playhead_->setObjectName("playhead");
    playhead_->setBackgroundRole(QPalette::Text);
    for (QWidget* overlay : {static_cast<QWidget*>(reading_), playhead_}) {
        overlay->setAutoFillBackground(true);
        overlay->setAttribute(Qt::WA_TransparentForMouseEvents);
        overlay->hide();
    }
    band_->hide();
    setMessage({});
}

FigureView::~FigureView() = default;

QAction* FigureView::addButton(const char* name, const QString& text, const QString& help) {
    auto* action = new QAction(text, this);
    action->setToolTip(help);
    addAction(action);
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setIconSize({14, 14});
    button->setFixedSize(20, 20);
    connect(action, &QAction::visibleChanged, button, [action, button] { button->setVisible(action->isVisible()); });
    buttons_->layout()->addWidget(button);
    return action;
}

void FigureView::drawIcons() {
    const QColor colour = palette().color(QPalette::Text);
    zoomOut_->setIcon(strokeIcon(colour, {{{2, 2}, {14, 2}, {14, 14}, {2, 14}, {2, 2}}, {{5, 8}, {11, 8}}}));
    export_->setIcon(
        strokeIcon(colour, {{{8, 2}, {8, 10}}, {{5, 7}, {8, 10}, {11, 7}}, {{2, 11}, {2, 14}, {14, 14}, {14, 11}}}));
    enlarge_->setIcon(
        enlarged_ ? strokeIcon(colour, {{{3, 3}, {13, 13}}, {{13, 3}, {3, 13}}})
                  : strokeIcon(colour, {{{9, 2}, {14, 2}, {14, 7}}, {{2, 9}, {2, 14}, {7, 14}}, {{14, 2}, {2, 14}}}));
}

void FigureView::takeAsEnlarged() {
    enlarged_ = true;
    enlarge_->setText(tr("Go back"));
    enlarge_->setToolTip(tr("Go back (Esc)"));
}

void FigureView::setFigure(Figure figure) {
    if (figure.name != figure_.name || figure.title != figure_.title) {
        zoom_.reset();
        if (std::exchange(leastHeight_, 0) > 0) updateGeometry();
    }
    figure_ = std::move(figure);
    made_.reset();
    making_.cancel();
    export_->setVisible(figure_.numbers != nullptr);
    enlarge_->setVisible(figure_.numbers != nullptr || enlarged_);
    setAccessibleName(QString::fromStdString(figure_.title));
    redraw();
    Q_EMIT figureChanged();
}

void FigureView::setMessage(const std::string& text) {
    setFigure({.chart = [text] { return Chart{.message = text.empty() ? " " : text}; }});
}

void FigureView::redraw() {
    drawn_ = isVisible();
    if (!drawn_) return;
    if (!made_ && !figure_.slow) made_ = figure_.chart();
    draw(made_ ? *made_ : Chart{.message = "Drawing…"});
    if (made_) return;
    const auto make = [chart = figure_.chart] {
        try {
            return chart();
        } catch (const std::exception& error) {
            return Chart{.message = error.what()};
        }
    };
    making_.start(make, [this](Chart chart) {
        made_ = std::move(chart);
        redraw();
    });
}

void FigureView::draw(const Chart& chart) {
    drawIcons();
    setAccessibleDescription(QString::fromStdString(chart.message.empty() ? chart.caption : chart.message));
    delete plot_;
    plot_ = new QCustomPlot(this);
    ChartFrame frame{.font = font(),
                     .title = QString::fromStdString(figure_.title),
                     .caption = QString::fromStdString(enlarged_ ? chart.caption : ""),
                     .corner = {42, 21}};
    frame.font.setPointSizeF((enlarged_ ? 1.15 : 0.9) * font().pointSizeF());
    chart_ = std::make_unique<DrawnChart>(
        *plot_, chart, frame, ChartStyle{palette().color(QPalette::Base), palette().color(QPalette::Text), true});
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->lower();
    arrange();
    plot_->show();
}

void FigureView::arrange() {
    buttons_->setGeometry(width() - 61, 1, 60, 20);
    zoomOut_->setVisible(zoom_.has_value());
    if (plot_ == nullptr) return;
    const FrameLayout& layout = chart_->place(size(), {}, zoom_);
    axes_ = chart_->frame().message.isEmpty() ? layout.axes : QRect();
    if (plot_->geometry() == rect()) plot_->replot(QCustomPlot::rpQueuedRefresh);
    plot_->setGeometry(rect());
    setPlayhead(playheadAt_);
    // It never shrinks back for one figure, or a scroll bar that came and went could change it for ever.
    const int needed = std::min(600, layout.namesHeight + layout.margins.top() + layout.margins.bottom());
    if (enlarged_ || zoom_ || needed <= leastHeight_) return;
    leastHeight_ = needed;
    updateGeometry();
}

QPointF FigureView::pixelOf(Vec2 point) const {
    return chart_ ? chart_->pixelOf(point) : QPointF();
}

void FigureView::setPlayhead(double x) {
    playheadAt_ = x;
    const double at = std::isnan(x) ? -1 : pixelOf({x, 0}).x();
    playhead_->setVisible(!axes_.isEmpty() && at >= axes_.left() && at <= axes_.right() + 1);
    if (!playhead_->isHidden()) playhead_->setGeometry(qRound(at), axes_.top(), 1, axes_.height());
}

void FigureView::zoomTo(const std::optional<QRectF>& pixels) {
    std::optional<std::array<Range, 2>> next;
    if (pixels) {
        std::array ranges{Range::none(), Range::none()};
        for (const QPointF corner : {pixels->topLeft(), pixels->bottomRight()}) {
            ranges[0].include(chart_->valueAt(corner).x);
            ranges[1].include(chart_->valueAt(corner).y);
        }
        const std::array whole{chart_->frame().x.range.size(), chart_->frame().y.range.size()};
        if (ranges[0].size() < 1e-6 * whole[0] || ranges[1].size() < 1e-6 * whole[1]) return;
        if (ranges[0].size() < whole[0] || ranges[1].size() < whole[1]) next = ranges;
    }
    zoom_ = next;
    reading_->hide();
    arrange();
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && !axes_.isEmpty()) pressed_ = event->pos();
}

void FigureView::mouseMoveEvent(QMouseEvent* event) {
    if (pressed_ && (event->pos() - *pressed_).manhattanLength() > QApplication::startDragDistance()) {
        band_->setGeometry(QRect::span(*pressed_, event->pos()) & axes_);
        band_->show();
    }
    reading_->setText(chart_ && !pressed_ ? chart_->readingAt(event->position()) : QString());
    reading_->setVisible(!reading_->text().isEmpty());
    reading_->adjustSize();
    const QPoint at = event->pos();
    reading_->move(std::max(0, std::min(at.x() + 12, width() - reading_->width())),
                   at.y() + 18 + reading_->height() < height() ? at.y() + 18 : at.y() - 8 - reading_->height());
}

void FigureView::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(pressed_, {})) return;
    if (band_->isHidden())
        Q_EMIT clicked(chart_->valueAt(event->position()));
    else if (std::min(band_->width(), band_->height()) > 4)
        zoomTo(band_->geometry());
    band_->hide();
}

void FigureView::mouseDoubleClickEvent(QMouseEvent* event) {
    zoom_ ? zoomTo({}) : mousePressEvent(event);
}

void FigureView::wheelEvent(QWheelEvent* event) {
    event->setAccepted(!axes_.isEmpty() && (enlarged_ || event->modifiers().testFlag(Qt::ControlModifier)));
    if (!event->isAccepted()) return;
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    const QPointF at = event->position();
    zoomTo(QRectF(at + factor * (axes_.topLeft() - at), factor * QSizeF(axes_.size())));
}

void FigureView::leaveEvent(QEvent* /*event*/) {
    reading_->hide();
}

void FigureView::showEvent(QShowEvent* /*event*/) {
    if (!drawn_) redraw();
}

void FigureView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void FigureView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) redraw();
}

} // namespace drover
