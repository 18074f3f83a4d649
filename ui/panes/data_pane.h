#pragma once

#include "ui/figures/figure_view.h"
#include "ui/panes/pane.h"

class QComboBox;
class QFormLayout;
class QLabel;

namespace drover {

/// What was read, the group measures, and the settings for reading and sampling.
class DataPane : public Pane {
    Q_OBJECT

public:
    explicit DataPane(Document& document);

Q_SIGNALS:
    void importSettingsWanted();

private:
    void showSubject() override;
    void showMeasure();

    QFormLayout* facts_;
    QLabel* warnings_;
    QFormLayout* measures_;
    QComboBox* measure_;
    FigureView* distribution_;
};

} // namespace drover
