#pragma once

#include "ui/document/document.h"
#include "ui/figures/figure_view.h"

#include <QTimer>
#include <QWidget>
#include <array>

class QComboBox;

namespace drover {

/// The running simulation's group measures and its distance to the goal, against time.
class LivePane : public QWidget {
    Q_OBJECT

public:
    explicit LivePane(Document& document);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void plot();

    Document& document_;
    std::array<FigureView*, 4> plots_{};
    QComboBox* measure_; ///< for the last plot
    QTimer timer_;
    LiveRun::Shot plottedUpTo_;
};

} // namespace drover
