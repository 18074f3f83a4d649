#pragma once

#include "ui/figures/figure_view.h"
#include "ui/panes/pane.h"

class QComboBox;
class QFormLayout;

namespace drover {

/// What was read, the group measures, and the settings for reading.
class DataPane : public Pane {
    Q_OBJECT

public:
    explicit DataPane(Document& edited);

Q_SIGNALS:
    void recordingWanted();
    void importSettingsWanted();

private:
    void showSubject() override;
    void showMeasure();

    QFormLayout* measures_;
    QComboBox* measure_;
    FigureView* distribution_;
};

} // namespace drover
