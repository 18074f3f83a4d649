#pragma once

#include "analysis/figures/figure_settings.h"
#include "ui/controls/answer_card.h"
#include "ui/document/document.h"

class QVBoxLayout;

namespace drover {

/// One topic of a step: its answer, the figures and tables under that, and the controls that concern it.
class Page : public QWidget {
    Q_OBJECT

public:
    Page(Document& document, const QString& answerName);

    /// For the window to place beside the view, and to own.
    QWidget* controls() const { return controls_; }

protected:
    Document& document() const { return document_; }
    AnswerCard& answer() const { return *answer_; }
    FigureSettings figureSettings() const { return document_.study().figureSettings(); }

    /// Under what the page has so far.
    void add(QWidget* widget, int stretch = 0);
    void addControls(const QString& title, std::initializer_list<QWidget*> widgets, bool open = true);

private:
    Document& document_;
    AnswerCard* answer_;
    QVBoxLayout* column_;
    QWidget* controls_;
};

/// What a page says before there is a subject.
inline const std::string nothingAnalysed = "Nothing is analysed yet. Drop a recording on the window.";

} // namespace drover
