#pragma once

#include "ui/figures/figure_view.h"
#include "ui/panes/page.h"

#include <QTimer>
#include <array>

class QComboBox;
class QPushButton;

namespace drover {

/// The running simulation's group measures and its distance to the goal, against time.
class LivePane : public Page {
    Q_OBJECT

public:
    explicit LivePane(Document& edited);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void plot();
    std::string stateInWords() const;

    QPushButton* toField_;
    QWidget* grid_;
    std::array<FigureView*, 4> plots_{};
    QComboBox* measure_; ///< for the last plot
    QTimer timer_;
    LiveRun::Shot plottedUpTo_;
};

} // namespace drover
