#pragma once

#include "analysis/law/checks.h"
#include "ui/controls/gallery.h"
#include "ui/controls/table_view.h"
#include "ui/panes/stage_pane.h"

namespace drover {

/// What a reviewer would ask of the law.
class ChecksPane : public StagePane {
    Q_OBJECT

public:
    explicit ChecksPane(Document& edited);

private:
    void refresh(bool shown) override;

    TableView* guards_;
    Gallery* gallery_;
    std::shared_ptr<const LawChecks> drawn_;
};

} // namespace drover
