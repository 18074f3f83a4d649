#include "ui/panes/optimise_panel.h"

#include "analysis/figures/optimise_figures.h"
#include "analysis/stages/optimise_stage.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QGridLayout>

namespace drover {
namespace {

bool differsOnlyInDogs(Scenario a, Scenario b) {
    a.unset("dogs.");
    b.unset("dogs.");
    return a.given() == b.given();
}

} // namespace

OptimisePanel::OptimisePanel(Document& edited)
    : StagePane(edited), start_(makeButton({},
                                           tr("Search the strategies, their settings and the number of dogs, for this "
                                              "field and herd. Stopping loses no run"),
                                           "optimise")),
      use_(makeButton(tr("Watch them"), tr("Make the best dogs the scenario's"), "useOptimisation")),
      sentences_(makeText("optimiseSentences")), gallery_(new Gallery("optimisation")) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->addWidget(new ParameterForm(document(), ParameterForm::section("optimise.")), 0, 0, 2, 1);
    grid->addWidget(start_, 0, 1);
    grid->addWidget(use_, 1, 1);
    grid->addWidget(sentences_, 2, 0, 1, 2);
    grid->addWidget(gallery_, 3, 0, 1, 2);
    connect(start_, &QPushButton::clicked, this, &OptimisePanel::startOrStop);
    connect(use_, &QPushButton::clicked, this,
            [this] { document().showScenario(drawn_->best, tr("Use the best dogs")); });
    connect(&edited, &Document::studyChanged, this, [this] {
        if (isVisible()) refresh(false);
    });
}

void OptimisePanel::startOrStop() {
    if (evaluation().isWorkingOn(optimiseStage())) {
        document().jobs().interrupt(optimiseStage().name);
        return;
    }
    document().edit(tr("Find the best dogs"), [this](Study& study) {
        // With the result on view, the search that made it goes on.
        if (!drawn_ || study.scenario != drawn_->best) study.optimisationStart = study.scenario;
    });
    document().redo(optimiseStage());
}

void OptimisePanel::refresh(bool /*shown*/) {
    const Study& study = document().study();
    const bool busy = evaluation().isWorkingOn(optimiseStage());
    const auto found = study.optimisationStart ? evaluation().soFar(optimiseStage()) : nullptr;
    start_->setText(busy ? tr("Stop, and keep the best") : tr("Find the best dogs"));
    enable(*use_, found != nullptr);
    gallery_->setVisible(found != nullptr);
    if (std::exchange(drawn_, found) != found && found) gallery_->showFigures(optimiseFigures(*found));

    QString text = busy ? tr("Trying every strategy…") : QString();
    if (found)
        text = document().evaluator().fresh(optimiseStage()) ? textOf(chapterOf(optimiseStage()))
                                                             : QString::fromStdString(found->sentence());
    if (found && !differsOnlyInDogs(found->best, study.scenario))
        text.prepend(tr("⚠ This is for another field or herd than the one on view.\n\n"));
    sentences_->setText(text);
    sentences_->setVisible(!text.isEmpty());
}

} // namespace drover
