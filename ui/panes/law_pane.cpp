#include "ui/panes/law_pane.h"

#include "analysis/figures/feedback_figure.h"
#include "analysis/law/sentences.h"
#include "ui/controls/widgets.h"

#include <QGridLayout>

namespace drover {

LawPane::LawPane(Document& document)
    : Pane(document), disagreement_(makeText("disagreement")), feedback_(new FigureView("feedback")),
      outcome_(makeText("outcome")) {
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(4);
    cards_ = {new FitCard(document, LawFit::local, *grid, 0), new FitCard(document, LawFit::cells, *grid, 1)};
    grid->addWidget(disagreement_, 4, 0, 1, 2);
    grid->addWidget(feedback_, 5, 0, 1, 2);
    grid->addWidget(outcome_, 6, 0, 1, 2);
    grid->setRowStretch(0, 1);
    grid->setRowStretch(5, 1);
    disagreement_->hide();
    connect(&document, &Document::resultsChanged, this, &LawPane::showFeedback);
    showFeedback();
}

void LawPane::showSubject() {
    for (FitCard* card : cards_) card->showSubject();
    const AnalysedRecording& subject = document().shown();
    const std::string sentence = subject ? disagreementSentence(subject.analysis->law, subject.analysis->cellLaw) : "";
    disagreement_->setText(QString::fromStdString(sentence));
    disagreement_->setVisible(!sentence.empty());
}

void LawPane::showFeedback() {
    const std::shared_ptr<const Simulated> simulated =
        document().study().scenario.usesLaw() ? document().simulated() : nullptr;
    const Feedback* feedback = simulated && simulated->feedback ? &*simulated->feedback : nullptr;
    if (std::exchange(plotted_, simulated) != simulated) {
        if (feedback != nullptr)
            feedback_->setFigure(feedbackFigure(*feedback));
        else
            feedback_->setMessage("Press “Apply to simulation” to see what a simulated flock makes of a law.");
    }
    std::string text;
    if (feedback != nullptr) {
        const std::optional<std::string> source = readLaw(simulated->scenario.given()).source;
        text = (document().simulatedIsStale() ? "Out of date. " : "") +
               (source ? "The law is from " + *source + ". " : "") + feedback->sentence();
        for (const Warning& warning : simulated->recording.warnings) text += "\n⚠ " + warning.text;
    }
    outcome_->setText(QString::fromStdString(text));
    outcome_->setEnabled(!document().simulatedIsStale());
}

} // namespace drover
