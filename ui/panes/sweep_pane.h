#pragma once

#include "analysis/sweep/sweep_runner.h"
#include "ui/controls/gallery.h"
#include "ui/controls/table_view.h"
#include "ui/panes/stage_pane.h"
#include "ui/panes/sweep_editor.h"

#include <QCheckBox>
#include <QPushButton>

namespace drover {

/// Runs a sweep, shows what it found, and replays any of its runs.
class SweepPane : public StagePane {
    Q_OBJECT

public:
    explicit SweepPane(Document& edited);

Q_SIGNALS:
    void exportWanted(const std::shared_ptr<const drover::SweepResults>& results);

private:
    QWidget* makeResults();
    void refresh(bool shown) override;
    /// Puts exactly that run in the view.
    void replay(std::size_t run);
    void estimate(const Sweep& sweep);
    void drawResults();

    SweepEditor* editor_;
    QPushButton* run_;
    QLabel* estimate_;
    QLabel* sentence_;
    QComboBox* quantity_;
    std::array<QComboBox*, 2> axes_;
    Gallery* gallery_;
    QCheckBox* onlyMisses_;
    TableView* runs_;
    QWidget* results_ = nullptr;
    std::optional<Sweep> estimated_;
    std::shared_ptr<const SweepResults> drawn_;
    std::vector<std::size_t> listed_; ///< the run in each row of the table
    Jobs jobs_;                       ///< last, so that its work stops first
};

} // namespace drover
