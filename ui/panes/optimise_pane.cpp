#include "ui/panes/optimise_pane.h"

#include "analysis/figures/optimise_figures.h"
#include "analysis/optimise/candidates.h"
#include "analysis/stages/optimise_stage.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

namespace drover {

OptimisePane::OptimisePane(Document& edited)
    : StagePane(edited, "optimiseSentences"), otherHerds_(makeText("otherHerds")),
      start_(makeButton({},
                        tr("Search the strategies, their settings and the number of dogs, for this "
                           "field. Stopping loses no run"),
                        "optimise")),
      use_(makeButton(tr("Watch them"), tr("Make the best dogs the scenario's"), "useOptimisation")),
      gallery_(new Gallery("optimisation")) {
    add(otherHerds_);
    add(rowOf({start_, use_}));
    add(gallery_);
    addControls(tr("The search"), {new ParameterForm(edited, ParameterForm::section("optimise."))});
    connect(start_, &QPushButton::clicked, this, &OptimisePane::startOrStop);
    connect(use_, &QPushButton::clicked, this,
            [this] { document().showScenario(drawn_->best, tr("Use the best dogs")); });
    connect(&edited, &Document::studyChanged, this, [this] {
        if (isVisible()) refresh(false);
    });
}

void OptimisePane::startOrStop() {
    if (evaluation().isWorkingOn(optimiseStage())) {
        document().jobs().interrupt(optimiseStage().name);
        return;
    }
    document().edit(tr("Find the best dogs"), [this](Study& study) {
        // With the result on view, the search that made it goes on.
        if (!drawn_ || study.scenario != drawn_->best) study.ask(Request::of(Request::optimise, study.scenario));
    });
    document().redo(optimiseStage());
}

void OptimisePane::refresh(bool /*shown*/) {
    const Study& study = document().study();
    const bool busy = evaluation().isWorkingOn(optimiseStage());
    const auto found = study.requestsFor(Request::optimise, "").empty() ? nullptr : evaluation().soFar(optimiseStage());
    start_->setText(busy ? tr("Stop, and keep the best") : tr("Find the best dogs"));
    enable(*use_, found != nullptr);
    otherHerds_->setText(found ? QString::fromStdString(found->otherHerdsInWords()) : QString());
    otherHerds_->setVisible(!otherHerds_->text().isEmpty());
    gallery_->setVisible(found != nullptr);
    if (std::exchange(drawn_, found) != found && found) gallery_->showFigures(optimiseFigures(*found));

    if (!found) {
        answer().say(busy ? "Trying every strategy…"
                          : "Drover can find the dogs that get a herd to this goal best. It tries every strategy, with "
                            "many settings and with teams of each size. They must manage this herd and every other "
                            "that you have fitted, or else the built-in ewes, and the worst of those counts. That "
                            "takes a few minutes. If you stop it, it can go on later.");
        return;
    }
    Chapter chapter = document().evaluator().fresh(optimiseStage()) ? chapterOf(optimiseStage())
                                                                    : Chapter{.facts = {{"", found->sentence()}}};
    if (!differOnlyInDogs(found->best, study.scenario))
        chapter.warnings.push_back({"other_scenario", "This is for another field or herd than the one on view."});
    answer().say(chapter);
}

} // namespace drover
