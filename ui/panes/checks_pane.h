#pragma once

#include "analysis/law/checks.h"
#include "ui/controls/gallery.h"
#include "ui/panes/stage_pane.h"

#include <QLabel>

namespace drover {

/// What a reviewer would ask of the law, the form that is applied, and the part of the recording that is measured.
class ChecksPane : public StagePane {
    Q_OBJECT

public:
    explicit ChecksPane(Document& edited);

private:
    void refresh(bool shown) override;

    QLabel* sentence_;
    Gallery* gallery_;
    std::shared_ptr<const LawChecks> drawn_;
};

} // namespace drover
