#pragma once

#include "analysis/fit/fitted_herd.h"
#include "ui/controls/gallery.h"
#include "ui/controls/table_view.h"
#include "ui/controls/tick_list.h"
#include "ui/panes/stage_pane.h"

class QComboBox;
class QPushButton;

namespace drover {

/// Fits a herd to the recording, and gives the verdict on it.
class FitPane : public StagePane {
    Q_OBJECT

public:
    explicit FitPane(Document& edited);

private:
    void refresh(bool shown) override;
    void showChoices();
    void showHerd(const Chapter& chapter);
    /// Empty for the best.
    std::string method() const;
    void press();

    QComboBox* method_;
    TickList* heldOut_;
    TickList* parameters_;
    TickList* measures_;
    TickList* rivals_;
    QPushButton* start_;
    QComboBox* topic_;
    Gallery* gallery_;
    TableView* values_;
    std::string asked_; ///< the method of the study's latest fit
    std::optional<std::tuple<std::shared_ptr<const FittedHerd>, int, bool>>
        drawn_; ///< with the topic, and whether it was busy
};

} // namespace drover
