#pragma once

#include "analysis/compare/comparison.h"
#include "ui/controls/gallery.h"
#include "ui/panes/stage_pane.h"

#include <QComboBox>

namespace drover {

/// The recording against the run that is like it, or against any other tracks.
class ComparePane : public StagePane {
    Q_OBJECT

public:
    explicit ComparePane(Document& edited);

Q_SIGNALS:
    void otherDataWanted();

private:
    void refresh(bool shown) override;

    QComboBox* topic_;
    Gallery* gallery_;
    std::tuple<std::shared_ptr<const Comparison>, int, Settings> drawn_;
};

} // namespace drover
