#include "ui/figures/figure_view.h"

#include "ui/figures/drawn_chart.h"

#include <qcustomplot.h>

#include <QAction>
#include <QStyle>
#include <QToolButton>

namespace drover {

FigureView::FigureView(const QString& name, QWidget* parent) : QWidget(parent), export_(new QToolButton(this)) {
    setObjectName(name);
    setMinimumSize(220, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    auto* action = new QAction(style()->standardIcon(QStyle::SP_DialogSaveButton), tr("Export figure…"), this);
    action->setToolTip(tr("Export this figure as PNG, PDF or SVG, with its numbers as CSV"));
    connect(action, &QAction::triggered, this, &FigureView::exportRequested);
    addAction(action);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    export_->setDefaultAction(action);
    export_->setAutoRaise(true);
    export_->setIconSize({12, 12});
    export_->setFixedSize(20, 20);
    setMessage({});
}

void FigureView::setFigure(Figure figure) {
    figure_ = std::move(figure);
    const bool exportable = figure_.numbers != nullptr;
    export_->setVisible(exportable);
    export_->defaultAction()->setEnabled(exportable);
    setAccessibleName(QString::fromStdString(figure_.title));
    export_->setAccessibleName(tr("Export: %1").arg(accessibleName()));
    redraw();
}

void FigureView::setMessage(const std::string& text) {
    setFigure({.title = text, .draw = [text](Chart& chart) { chart.message(text); }});
}

void FigureView::redraw() {
    drawn_ = isVisible();
    if (!drawn_) return;
    delete plot_;
    auto* plot = new QCustomPlot(this);
    plot_ = plot;
    ChartStyle style{palette().color(QPalette::Base), palette().color(QPalette::Text), font(), true};
    style.narrow = width() < 400;
    style.font.setPointSizeF(0.9 * font().pointSizeF());
    DrawnChart chart(*plot, style);
    figure_.draw(chart);
    connect(plot, &QCustomPlot::afterReplot, this, [this] { setPlayhead(playheadAt_); });
    plot->setFocusPolicy(Qt::NoFocus);
    plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    arrange();
    plot->show();
    export_->raise();
}

QPointF FigureView::pixelOf(Vec2 point) const {
    return plot_ != nullptr ? QPointF(plot_->xAxis->coordToPixel(point.x), plot_->yAxis->coordToPixel(point.y))
                            : QPointF();
}

void FigureView::setPlayhead(double x) {
    playheadAt_ = x;
    if (plot_ == nullptr || std::isnan(x)) return;
    if (playhead_ == nullptr) {
        playhead_ = new QWidget(this);
        playhead_->setObjectName("playhead");
        playhead_->setAutoFillBackground(true);
        playhead_->setBackgroundRole(QPalette::Text);
        playhead_->setAttribute(Qt::WA_TransparentForMouseEvents);
    }
    const QRect axes = plot_->xAxis->axisRect()->rect();
    playhead_->setVisible(plot_->xAxis->visible() && plot_->xAxis->range().contains(x));
    if (playhead_->isHidden()) return;
    playhead_->setGeometry(qRound(pixelOf({x, 0}).x()), axes.top(), 1, axes.height());
    playhead_->raise();
}

void FigureView::arrange() {
    if (plot_ != nullptr) plot_->setGeometry(rect());
    export_->move(0, height() - export_->height());
}

void FigureView::mousePressEvent(QMouseEvent* event) {
    if (plot_ != nullptr && event->button() == Qt::LeftButton)
        Q_EMIT clicked(
            {plot_->xAxis->pixelToCoord(event->position().x()), plot_->yAxis->pixelToCoord(event->position().y())});
}

void FigureView::showEvent(QShowEvent* /*event*/) {
    if (!drawn_) redraw();
}

void FigureView::resizeEvent(QResizeEvent* /*event*/) {
    if (plot_ != nullptr && (plot_->width() < 400) != (width() < 400)) redraw();
    arrange();
}

void FigureView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) redraw();
}

} // namespace drover
