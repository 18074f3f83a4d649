#include "ui/panes/checks_pane.h"

#include "analysis/figures/check_figures.h"
#include "analysis/stages/analysis_stage.h"
#include "ui/controls/parameter_form.h"

namespace drover {

ChecksPane::ChecksPane(Document& edited) : StagePane(edited, "checksSentence"), gallery_(new Gallery("check")) {
    add(gallery_, 1);
    addControls(tr("Checks"),
                {new ParameterForm(edited, ParameterForm::among({"analysis.checks", "analysis.write_samples"}))});
}

void ChecksPane::refresh(bool shown) {
    const AnalysedRecording& subject = document().shown();
    const auto checks = document().shownIsStale() ? nullptr : wanted(checksStage(document().shownStage()), shown);
    if (std::exchange(drawn_, checks) == checks && checks) return;
    gallery_->showFigures(checks ? checkFigures(subject, *checks) : std::vector<Figure>());
    if (checks)
        answer().say(checks->sentence(*subject.analysis) + " " + formsSentence(subject.analysis->forms));
    else if (document().jobs().current() != nullptr)
        answer().say("Checking the law…");
    else
        answer().say(subject && subject.analysis->law ? "The law has not been checked: see analysis.checks."
                                                      : "There is no law to check.");
}

} // namespace drover
