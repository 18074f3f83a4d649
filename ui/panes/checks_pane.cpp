#include "ui/panes/checks_pane.h"

#include "analysis/figures/check_figures.h"
#include "analysis/stages/analysis_stage.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QGridLayout>

namespace drover {

ChecksPane::ChecksPane(Document& edited)
    : StagePane(edited), sentence_(makeText("checksSentence")), gallery_(new Gallery("check")) {
    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->addWidget(sentence_, 0, 0, 1, 2);
    grid->addWidget(new ParameterForm(edited, ParameterForm::among({"analysis.form", "analysis.checks",
                                                                    "analysis.trials", "analysis.write_samples"})),
                    1, 0, Qt::AlignTop);
    grid->addWidget(new ParameterForm(edited, ParameterForm::among({"analysis.from", "analysis.to", "analysis.region",
                                                                    "analysis.region_in"})),
                    1, 1, Qt::AlignTop);
    grid->addWidget(gallery_, 2, 0, 1, 2);
    grid->setRowStretch(2, 1);
    for (const int column : {0, 1}) grid->setColumnStretch(column, 1);
}

void ChecksPane::refresh(bool shown) {

    const AnalysedRecording& subject = document().shown();
    const auto checks = document().shownIsStale() ? nullptr : wanted(checksStage(document().shownStage()), shown);
    if (std::exchange(drawn_, checks) == checks && checks) return;
    sentence_->setText(QString::fromStdString(
        checks ? checks->sentence(*subject.analysis) + " " + formsSentence(subject.analysis->forms) : ""));
    if (checks)
        gallery_->showFigures(checkFigures(subject, *checks));
    else if (document().jobs().current() != nullptr)
        gallery_->showMessage("Checking the law…");
    else
        gallery_->showMessage(subject && subject.analysis->law
                                  ? "Set Checks to “by-size” to put this law to the test."
                                  : "There is no law to check. Drop a recording on the window.");
}

} // namespace drover
