#pragma once

#include "ui/controls/gallery.h"
#include "ui/panes/findings_pane.h"

#include <QLabel>

namespace drover {

/// What a reviewer would ask of the law, the form that is applied, and the part of the recording that is measured.
class ChecksPane : public FindingsPane {
    Q_OBJECT

public:
    explicit ChecksPane(Findings& findings);

private:
    void refresh(bool shown) override;

    QLabel* sentence_;
    Gallery* gallery_;
    std::shared_ptr<const LawChecks> drawn_;
};

} // namespace drover
