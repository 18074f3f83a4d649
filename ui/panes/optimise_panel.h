#pragma once

#include "analysis/optimise/optimisation.h"
#include "ui/controls/gallery.h"
#include "ui/panes/stage_pane.h"

#include <QLabel>
#include <QPushButton>

namespace drover {

/// Finds the best dogs for the scenario on view, and puts them to work.
class OptimisePanel : public StagePane {
    Q_OBJECT

public:
    explicit OptimisePanel(Document& edited);

private:
    void refresh(bool shown) override;
    void startOrStop();

    QPushButton* start_;
    QPushButton* use_;
    QLabel* sentences_;
    Gallery* gallery_;
    std::shared_ptr<const Optimisation> drawn_;
};

} // namespace drover
