#pragma once

#include "ui/panes/fit_card.h"
#include "ui/panes/pane.h"

namespace drover {

/// Both fits with their verdicts, and below them how the applied law fares in the simulation.
class LawPane : public Pane {
    Q_OBJECT

public:
    explicit LawPane(Document& document);

private:
    void showSubject() override;
    void showFeedback();

    std::array<FitCard*, 2> cards_{};
    QLabel* disagreement_;
    FigureView* feedback_;
    QLabel* outcome_;
    std::optional<std::shared_ptr<const Simulated>> plotted_;
};

} // namespace drover
