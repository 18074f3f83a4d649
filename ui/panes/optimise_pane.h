#pragma once

#include "analysis/optimise/optimisation.h"
#include "ui/controls/gallery.h"
#include "ui/panes/stage_pane.h"

#include <QPushButton>

namespace drover {

/// Finds the best dogs for the scenario on view, and puts them to work.
class OptimisePane : public StagePane {
    Q_OBJECT

public:
    explicit OptimisePane(Document& edited);

private:
    void refresh(bool shown) override;
    void startOrStop();

    QLabel* otherHerds_;
    QPushButton* start_;
    QPushButton* use_;
    Gallery* gallery_;
    std::shared_ptr<const Optimisation> drawn_;
};

} // namespace drover
