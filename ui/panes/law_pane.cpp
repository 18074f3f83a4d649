#include "ui/panes/law_pane.h"

#include "analysis/figures/feedback_figure.h"
#include "analysis/law/sentences.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

namespace drover {

LawPane::LawPane(Document& document)
    : Pane(document, "law_verdict"), disagreement_(makeText("disagreement")), feedback_(new FigureView("feedback")),
      outcome_(new AnswerCard(document, "outcome")) {
    auto* byOccupancy = new AnswerCard(document, "cell_law_verdict");
    cards_ = {new FitCard(document, LawFit::local, answer()), new FitCard(document, LawFit::cells, *byOccupancy)};
    feedback_->setMinimumHeight(260);
    add(cards_[0], 1);
    add(outcome_);
    add(feedback_);
    add(disagreement_);
    add(Fold::section(tr("Another way: by how often each place is occupied"), {byOccupancy, cards_[1]}, false));
    addControls(tr("Fitting"),
                {new ParameterForm(document,
                                   ParameterForm::among({"analysis.bins", "analysis.min_samples", "analysis.form"}))});
    disagreement_->hide();
    connect(&document, &Document::resultsChanged, this, &LawPane::showFeedback);
    connect(&document.jobs(), &Jobs::changed, this, &LawPane::showFeedback);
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
    const bool fitting = document().fitter().isWorking();
    feedback_->setVisible(feedback != nullptr && !fitting);
    outcome_->setVisible(feedback != nullptr || fitting);
    if (fitting)
        outcome_->say("Drover is fitting a herd to the recording, which takes a minute or two. The herd that you "
                      "see meanwhile is a first guess.");
    if (feedback == nullptr || fitting) return;
    if (std::exchange(plotted_, simulated) != simulated) feedback_->setFigure(feedbackFigure(*feedback));
    const std::optional<std::string> source = readLaw(simulated->scenario.given()).source;
    std::string stale = document().simulatedIsStale() ? "This simulation is out of date. " : "";
    if (document().lawHasChanged())
        stale = "This simulation is out of date, as the law has changed since. Simulate again to use the line above. ";
    outcome_->say(stale + feedback->sentence() + (source ? " The law is from " + *source + "." : ""),
                  simulated->recording.warnings);
}

} // namespace drover
