#pragma once

#include "analysis/figures/figure.h"

#include <QWidget>

class QCustomPlot;
class QToolButton;

namespace drover {

/// Shows a Figure in the window's own colours, with a button that asks for its export.
class FigureView : public QWidget {
    Q_OBJECT

public:
    FigureView(const QString& name, QWidget* parent = nullptr);

    void setFigure(Figure figure);
    /// Shows `text` in place of a figure.
    void setMessage(const std::string& text);
    /// Where a point lies in the view, in pixels.
    QPointF pixelOf(Vec2 point) const;
    /// Draws an upright line at `x`, without drawing the figure again.
    void setPlayhead(double x);
    const Figure& figure() const { return figure_; }

    QSize sizeHint() const override { return minimumSize(); }

Q_SIGNALS:
    void exportRequested();
    /// With the values on the axes.
    void clicked(drover::Vec2 point);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void redraw();
    void arrange();

    Figure figure_;
    bool drawn_ = false; ///< a hidden view waits until it is shown
    QCustomPlot* plot_ = nullptr;
    QToolButton* export_;
    QWidget* playhead_ = nullptr;
    double playheadAt_ = missing;
};

} // namespace drover
