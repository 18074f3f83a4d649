#pragma once

#include "analysis/figures/figure.h"
#include "ui/figures/in_background.h"

#include <QWidget>

class QCustomPlot;
class QLabel;
class QRubberBand;

namespace drover {

class DrawnChart;

/// Shows a Figure in the window's own colours. A drag or the wheel with Ctrl zooms, a double click zooms out, and the
/// pointer reads values.
class FigureView : public QWidget {
    Q_OBJECT

public:
    explicit FigureView(const QString& name, QWidget* parent = nullptr);
    ~FigureView() override;

    /// A figure of the same name keeps the zoom.
    void setFigure(Figure figure);
    /// Shows `text` in place of a figure.
    void setMessage(const std::string& text);
    /// Where a point lies in the view, in pixels.
    QPointF pixelOf(Vec2 point) const;
    /// Draws an upright line at `x`, without drawing the figure again.
    void setPlayhead(double x);
    const Figure& figure() const { return figure_; }
    /// It shows the figure, and not a note that it is being drawn.
    bool isDrawn() const { return drawn_ && made_; }
    /// It fills the window: its button leads back, and the wheel alone zooms.
    void takeAsEnlarged();

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override { return {220, std::max(220, leastHeight_)}; }

Q_SIGNALS:
    void exportRequested();
    void enlargeRequested();
    void figureChanged();
    /// With the values on the axes.
    void clicked(drover::Vec2 point);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QAction* addButton(const char* name, const QString& text, const QString& help);
    void drawIcons();
    void redraw();
    void draw(const Chart& chart);
    void arrange();
    void zoomTo(const std::optional<QRectF>& pixels);

    Figure figure_;
    std::optional<Chart> made_; ///< of the figure, once it has been asked for
    InBackground making_;
    bool drawn_ = false; ///< a hidden view waits until it is shown
    bool enlarged_ = false;
    QCustomPlot* plot_ = nullptr;
    std::unique_ptr<DrawnChart> chart_;
    QRect axes_;
    int leastHeight_ = 0; ///< that shows every row's name
    std::optional<std::array<Range, 2>> zoom_;
    std::optional<QPoint> pressed_;
    QWidget* buttons_;
    QAction* zoomOut_;
    QAction* export_;
    QAction* enlarge_;
    QRubberBand* band_;
    QLabel* reading_;
    QWidget* playhead_;
    double playheadAt_ = missing;
};

} // namespace drover
