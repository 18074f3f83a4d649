#pragma once

#include "ui/figures/figure_view.h"
#include "ui/panes/pane.h"

class QComboBox;
class QFormLayout;
class QLabel;

namespace drover {

/// The study's recordings, what was read, the group measures, and the settings for reading.
class DataPane : public Pane {
    Q_OBJECT

public:
    explicit DataPane(Document& edited);

Q_SIGNALS:
    void recordingWanted();
    void moreWanted();
    void importSettingsWanted();
    void siteWanted();

private:
    void showSubject() override;
    void showMeasure();
    void showAnswer();
    /// Of the recordings that are not ready, if any; else empty.
    std::string whatIsMissing() const;

    QLabel* implied_;
    QWidget* herd_ = nullptr;
    QFormLayout* measures_;
    QComboBox* measure_;
    FigureView* distribution_;
    std::pair<AnalysedRecording, std::string> described_;
};

} // namespace drover
