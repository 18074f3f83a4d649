#pragma once

#include "ui/controls/answer_card.h"
#include "ui/figures/figure_view.h"

class QPushButton;

namespace drover {

/// One fit: its plot and the button that applies it. Its verdict goes to `verdict`.
class FitCard : public QWidget {
    Q_OBJECT

public:
    FitCard(Document& document, LawFit kind, AnswerCard& verdict);

    void showSubject();

private:
    Document& document_;
    LawFit kind_;
    AnswerCard& verdict_;
    FigureView* plot_;
    QPushButton* apply_;
    QPushButton* applyCurve_;
};

} // namespace drover
