#pragma once

#include "ui/document/document.h"
#include "ui/figures/figure_view.h"

class QGridLayout;
class QLabel;
class QPushButton;

namespace drover {

/// One fit: its plot, its verdict in a sentence, and the button that applies it.
class FitCard : public QObject {
    Q_OBJECT

public:
    /// Takes four rows of one column of `grid`, so that two cards line up row by row.
    FitCard(Document& document, LawFit kind, QGridLayout& grid, int column);

    void showSubject();

private:
    Document& document_;
    LawFit kind_;
    FigureView* plot_;
    QLabel* title_;
    QLabel* sentence_;
    QPushButton* apply_;
    QPushButton* applyCurve_;
};

} // namespace drover
