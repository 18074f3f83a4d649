#pragma once

#include "analysis/sweep/sweep_runner.h"
#include "ui/controls/gallery.h"
#include "ui/panes/run_list.h"
#include "ui/panes/stage_pane.h"
#include "ui/panes/sweep_editor.h"

#include <QPushButton>
#include <QTabBar>

namespace drover {

/// Runs a sweep, shows what it found, and replays any of its runs.
class SweepPane : public StagePane {
    Q_OBJECT

public:
    explicit SweepPane(Document& edited);

Q_SIGNALS:
    void exportWanted(const std::shared_ptr<const drover::SweepResults>& results);

private:
    QWidget* makePlots();
    void refresh(bool shown) override;
    void estimate(const Sweep& sweep);
    void offerPlotsOf(const SweepResults& results);
    void drawResults();

    SweepEditor* editor_;
    QPushButton* run_;
    QPushButton* save_;
    LinkedText* estimate_;
    QTabBar* topic_;
    QComboBox* quantity_;
    std::array<QComboBox*, 2> axes_;
    Gallery* gallery_;
    RunList* runs_;
    QWidget* plots_ = nullptr;
    std::optional<Sweep> estimated_;
    std::shared_ptr<const SweepResults> drawn_;
    Jobs jobs_; ///< last, so that its work stops first
};

} // namespace drover
