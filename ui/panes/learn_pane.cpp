#include "ui/panes/learn_pane.h"

#include "analysis/figures/realism_figures.h"
#include "analysis/figures/rule_figures.h"
#include "analysis/stages/learn_stage.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

namespace drover {

LearnPane::LearnPane(Document& edited)
    : StagePane(edited, "learnSentences"),
      heldOut_(new TickList("learn.hold_out", tr("Trials that the rules are not learned from, and are judged on. With "
                                                 "none ticked, each is held out in turn"))),
      start_(makeButton(tr("Learn the rules"),
                        tr("Estimate how the animals respond to each other and to the dog, and how the dog works"),
                        "learn")),
      use_(makeButton(tr("Show it beside the real herd"),
                      tr("Make the learned herd and dog the scenario, beside the recording"), "useLearning")),
      topic_(new QComboBox), gallery_(new Gallery("learned")) {
    describe(*topic_, "learnTopic", tr("What to show of the rules"));
    topic_->addItems({tr("Responses"), tr("Maps of turning and acceleration"), tr("What the data supports"),
                      tr("Against the real herd")});
    add(rowOf({start_, use_}));
    add(topic_);
    add(gallery_, 1);
    addControls(tr("Learning"), {new ParameterForm(edited, ParameterForm::section("learn."))});
    addControls(tr("Trials to hold out"), {heldOut_});

    connect(heldOut_, &TickList::edited, this,
            [this] { document().set("learn.hold_out", joined(heldOut_->ticked(), ",")); });
    connect(topic_, &QComboBox::currentIndexChanged, this, [this] { refresh(false); });
    connect(start_, &QPushButton::clicked, this, &LearnPane::start);
    connect(use_, &QPushButton::clicked, this, [this] {
        document().useFitted(document().evaluator().fresh(learnStage())->scenario, tr("Use the learned rules"));
    });
}

void LearnPane::start() {
    if (evaluation().isWorkingOn(learnStage())) {
        evaluation().cancel(learnStage());
    } else {
        document().edit(tr("Learn the rules"), [](Study& study) { study.learns = true; });
        document().redo(learnStage());
    }
    refresh(false);
}

void LearnPane::refresh(bool /*shown*/) {
    heldOut_->showNames(document().data() ? document().data().tracks().trials : std::vector<std::string>(),
                        namesIn(readSettings<LearnSettings>(document().study().settings).holdOut));
    const auto learning = document().evaluator().fresh(learnStage());
    const bool busy = evaluation().isWorkingOn(learnStage());
    start_->setText(busy ? tr("Stop") : tr("Learn the rules"));
    enable(*start_, busy || !document().dataIsStale());
    enable(*use_, learning != nullptr);
    const std::tuple now{learning, topic_->currentIndex(), busy};
    if (std::exchange(drawn_, now) == now) return;

    topic_->setVisible(learning != nullptr);
    if (!learning) {
        answer().say(busy ? "Learning the rules…"
                          : "Drover can learn how the recorded animals respond to each other and to the dog. It then "
                            "simulates a herd "
                            "by those rules, and tests whether that can be told from the real one. This gives the most "
                            "lifelike herd.");
        gallery_->showFigures({});
        return;
    }
    const Chapter chapter = chapterOf(learnStage());
    answer().say(chapter);
    const auto beside = [](const Learning& one) {
        return one.realism ? realismFigures(*one.realism) : std::vector<Figure>();
    };
    std::vector<Figure> figures = std::array{responseCurveFigures, responseMapFigures, evidenceFigures, +beside}.at(
        topic_->currentIndex())(*learning);
    for (Figure& figure : figures) figure.name.insert(0, chapter.figurePrefix);
    figures.empty() ? gallery_->showMessage("Tick “Test on unseen trials” to set a simulation beside the real herd.")
                    : gallery_->showFigures(figures);
}

} // namespace drover
