#pragma once

#include "analysis/stages/breakdown_stage.h"
#include "core/base/table.h"
#include "ui/panes/stage_pane.h"

namespace drover {

/// A page that shows the subject by its trials, its animals or its times.
class BreakdownPage : public StagePane {
    Q_OBJECT

public:
    using StagePane::StagePane;

Q_SIGNALS:
    void exportWanted(const QString& name, const drover::Table& table);

protected:
    /// Called when there is a new breakdown, or none any more.
    virtual void showBreakdown() = 0;
    /// May be null, or out of date while the next one is worked out.
    const std::shared_ptr<const Breakdown>& breakdown() const { return breakdown_; }
    /// The ids that are selected, if the subject is the recording.
    std::vector<std::string> selected() const {
        return document().subject() == Subject::recording ? document().selected() : std::vector<std::string>();
    }

private:
    void refresh(bool shown) override {
        const auto now = document().shownIsStale() ? nullptr : wanted(breakdownStage(document().shownStage()), shown);
        if (now == breakdown_ || (!now && document().jobs().current() != nullptr)) return;
        breakdown_ = now;
        showBreakdown();
    }

    std::shared_ptr<const Breakdown> breakdown_;
};

} // namespace drover
