#pragma once

#include "ui/panes/fit_card.h"
#include "ui/panes/pane.h"

namespace drover {

/// The law with its verdict, how it fares in the simulation, and the fit by occupancy.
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
    AnswerCard* outcome_;
    std::optional<std::shared_ptr<const Simulated>> plotted_;
};

} // namespace drover
