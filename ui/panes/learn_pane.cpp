#include "ui/panes/learn_pane.h"

#include "analysis/figures/realism_figures.h"
#include "analysis/figures/rule_figures.h"
#include "analysis/stages/learn_stage.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QGridLayout>

namespace drover {

LearnPane::LearnPane(Document& edited)
    : StagePane(edited),
      heldOut_(new TickList("learn.hold_out", tr("Trials that the rules are not learned from, and are judged on. With "
                                                 "none ticked, each is held out in turn"))),
      start_(makeButton(tr("Learn the rules"),
                        tr("Estimate how the animals respond to each other and to the dog, and how the dog works"),
                        "learn")),
      use_(makeButton(tr("Use the result"), tr("Make the learned herd and dog the scenario, beside the recording"),
                      "useLearning")),
      headline_(makeText("learnHeadline")), topic_(new QComboBox), gallery_(new Gallery("learned")),
      sentences_(makeText("learnSentences")) {
    describe(*topic_, "learnTopic", tr("What to show of the rules"));
    topic_->addItems({tr("Responses"), tr("Maps of turning and acceleration"), tr("What the data supports"),
                      tr("Beside the real herd")});
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(4);
    grid->addWidget(makeHeading(tr("Hold out")), 0, 0);
    grid->addWidget(heldOut_, 1, 0, 2, 1);
    grid->addWidget(new ParameterForm(edited, ParameterForm::section("learn.")), 0, 1, 2, 2);
    grid->addWidget(start_, 2, 1);
    grid->addWidget(use_, 2, 2);
    grid->addWidget(headline_, 3, 0, 1, 3);
    grid->addWidget(topic_, 4, 0, 1, 3);
    grid->addWidget(gallery_, 5, 0, 1, 3);
    grid->addWidget(sentences_, 6, 0, 1, 3);
    grid->setRowStretch(5, 1);
    for (const int column : {0, 1, 2}) grid->setColumnStretch(column, column == 0 ? 1 : 2);

    connect(heldOut_, &TickList::edited, this,
            [this] { document().set("learn.hold_out", joined(heldOut_->ticked(), ",")); });
    connect(topic_, &QComboBox::currentIndexChanged, this, [this] { refresh(false); });
    connect(start_, &QPushButton::clicked, this, &LearnPane::start);
    connect(use_, &QPushButton::clicked, this, [this] {
        const Scenario learned = document().evaluator().fresh(learnStage())->scenario;
        document().edit(tr("Use the learned rules"), [&](Study& study) {
            study.scenario = learned;
            study.keep(learned);
            study.likeData = true;
        });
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

    for (QWidget* widget : std::initializer_list<QWidget*>{headline_, topic_, sentences_})
        widget->setVisible(learning != nullptr);
    if (!learning) {
        gallery_->showMessage(
            busy ? "Learning…"
                 : "Press “Learn the rules” to see how the recorded animals respond to each other and to the dog.");
        return;
    }
    Chapter chapter = chapterOf(learnStage());
    headline_->setText(QString::fromStdString(chapter.facts.front().text));
    chapter.facts.erase(chapter.facts.begin());
    sentences_->setText(textOf(chapter));
    const auto beside = [](const Learning& one) {
        return one.realism ? realismFigures(*one.realism) : std::vector<Figure>();
    };
    std::vector<Figure> figures = std::array{responseCurveFigures, responseMapFigures, evidenceFigures, +beside}.at(
        topic_->currentIndex())(*learning);
    for (Figure& figure : figures) figure.name.insert(0, chapter.figurePrefix);
    figures.empty() ? gallery_->showMessage("Tick “Judge the result” to set a simulation beside the real herd.")
                    : gallery_->showFigures(figures);
}

} // namespace drover
