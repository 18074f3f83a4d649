#pragma once

#include "ui/figures/figure_view.h"
#include "ui/panes/page.h"

#include <QTimer>
#include <array>

class QComboBox;
class QPushButton;

namespace drover {

/// The running simulation's group measures and its distance to the goal, against time, with those of kept runs.
class LivePane : public Page {
    Q_OBJECT

public:
    explicit LivePane(Document& edited);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void plot();
    void listKeptRuns();
    std::string stateInWords() const;

    QPushButton* toField_;
    QPushButton* keep_;
    QWidget* kept_; ///< a row for each kept run
    QWidget* grid_;
    std::array<FigureView*, 4> plots_{};
    QComboBox* measure_; ///< for the last plot
    QTimer timer_;
    LiveRun::Shot plottedUpTo_;
};

} // namespace drover
