#pragma once

#include "analysis/calibrate/calibration.h"
#include "ui/controls/gallery.h"
#include "ui/controls/table_view.h"
#include "ui/controls/tick_list.h"
#include "ui/panes/stage_pane.h"

#include <QPushButton>

namespace drover {

/// Fits the scenario's herd model to the recording, and says how well that went.
class CalibratePane : public StagePane {
    Q_OBJECT

public:
    explicit CalibratePane(Document& edited);

private:
    void refresh(bool shown) override;
    void showChoices();

    TickList* parameters_;
    TickList* measures_;
    TickList* heldOut_;
    TickList* rivals_;
    QPushButton* start_;
    QPushButton* use_;
    Gallery* gallery_;
    TableView* values_;
    std::optional<std::pair<std::shared_ptr<const Calibration>, std::size_t>> drawn_; ///< and the length of the history
};

} // namespace drover
