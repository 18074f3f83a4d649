#pragma once

#include "analysis/learn/learning.h"
#include "ui/controls/gallery.h"
#include "ui/controls/tick_list.h"
#include "ui/panes/stage_pane.h"

#include <QComboBox>
#include <QPushButton>

namespace drover {

/// Learns the rules of the recording, shows them, and offers them as the scenario.
class LearnPane : public StagePane {
    Q_OBJECT

public:
    explicit LearnPane(Document& edited);

private:
    void refresh(bool shown) override;
    void start();

    TickList* heldOut_;
    QPushButton* start_;
    QPushButton* use_;
    QComboBox* topic_;
    Gallery* gallery_;
    std::optional<std::tuple<std::shared_ptr<const Learning>, int, bool>>
        drawn_; ///< with the topic, and whether it was busy
};

} // namespace drover
