#include "ui/panes/checks_pane.h"

#include "analysis/figures/check_figures.h"
#include "analysis/figures/tables.h"
#include "analysis/stages/analysis_stage.h"
#include "ui/controls/parameter_form.h"

#include <QHeaderView>

namespace drover {

ChecksPane::ChecksPane(Document& edited)
    : StagePane(edited, "checksSentence"),
      guards_(
          new TableView("ruledOut", tr("What else could have made the law, and the slope that is left without it"))),
      gallery_(new Gallery("check")) {
    add(guards_);
    add(gallery_, 1);
    addControls(tr("Checks"), {new ParameterForm(edited, ParameterForm::among({"analysis.effect", "analysis.checks",
                                                                               "analysis.write_samples"}))});
}

void ChecksPane::refresh(bool shown) {
    const AnalysedRecording& subject = document().shown();
    const auto checks = document().shownIsStale() ? nullptr : wanted(checksStage(document().shownStage()), shown);
    if (std::exchange(drawn_, checks) == checks && checks) return;
    const std::optional<Power> power = checks ? Power::of(*subject.analysis) : std::nullopt;
    std::vector<Figure> figures = checks ? checkFigures(subject, *checks) : std::vector<Figure>();
    if (power) figures.insert(figures.begin() + 1, powerFigure(subject, *power));
    gallery_->showFigures(figures);
    Table guards = guardTable(checks ? subject.analysis->guards : std::vector<Guard>());
    guards_->setVisible(!guards.rows.empty());
    const auto rows = static_cast<int>(guards.rows.size());
    guards_->showTable(std::move(guards));
    guards_->setFixedHeight((rows + 2) * guards_->verticalHeader()->defaultSectionSize());
    if (checks)
        answer().say(checks->sentence(*subject.analysis) + " " + formsSentence(subject.analysis->forms) +
                     (power ? "\n\n" + power->sentence(subject.analysis->options.effect, subject.units().time) : ""));
    else if (document().jobs().current() != nullptr)
        answer().say("Checking the law…");
    else
        answer().say(subject && subject.analysis->law ? "The law has not been checked: see analysis.checks."
                                                      : "There is no law to check.");
}

} // namespace drover
