#pragma once

#include "ui/controls/gallery.h"
#include "ui/controls/table_view.h"
#include "ui/panes/breakdown_page.h"

namespace drover {

/// The behavioural states, with the share, the speed, the bouts, the law and the map of each.
class StatesPage : public BreakdownPage {
    Q_OBJECT

public:
    explicit StatesPage(Document& edited);

private:
    void showBreakdown() override;

    TableView* table_;
    Gallery* gallery_;
};

} // namespace drover
