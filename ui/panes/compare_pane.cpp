#include "ui/panes/compare_pane.h"

#include "analysis/figures/compare_figures.h"
#include "analysis/figures/realism_figures.h"
#include "analysis/stages/compare_stage.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QPushButton>

namespace drover {

ComparePane::ComparePane(Document& edited)
    : StagePane(edited, "compareSentence"), topic_(new QComboBox), gallery_(new Gallery("compare")) {
    QPushButton* like = makeButton(tr("Compare with the simulation"),
                                   tr("Simulate each clip of the recording, and compare the two"), "compareLike");
    QPushButton* other = makeButton(tr("With other tracks…"),
                                    tr("Compare the recording with another file, real or simulated"), "compareOther");
    describe(*topic_, "compareTopic", tr("What to show of the two sets"));
    topic_->addItems({tr("Distances and laws"), tr("Distributions"), tr("Maps"), tr("Neighbours and dog"),
                      tr("Paths and forecast")});
    connect(like, &QPushButton::clicked, this, [this] {
        document().edit(tr("Compare with the simulation"), [](Study& study) {
            study.other.clear();
            study.likeData = true;
        });
        document().refresh();
        refresh(true);
    });
    connect(other, &QPushButton::clicked, this, &ComparePane::otherDataWanted);
    connect(topic_, &QComboBox::currentIndexChanged, this, [this] { refresh(false); });

    add(rowOf({like, other}));
    add(topic_);
    add(gallery_, 1);
    addControls(tr("Comparing"), {new ParameterForm(edited, ParameterForm::section("compare."))});
}

void ComparePane::refresh(bool shown) {
    const bool asked = document().study().likeData || !document().study().other.empty();
    const bool fitting = document().fitter().isWorking(); // its first guess gets no verdict
    const auto comparison = asked && !fitting ? wanted(compareStage(), shown) : nullptr;
    const decltype(drawn_) now{comparison, topic_->currentIndex(), document().study().section("figure.")};
    if (std::exchange(drawn_, now) == now && comparison) return;
    topic_->setVisible(comparison != nullptr);
    if (!comparison) {
        answer().say((asked || fitting) && document().jobs().current() != nullptr
                         ? "Comparing…"
                         : "Choose what to compare the recording with.");
        gallery_->showFigures({});
        return;
    }
    answer().say(chapterOf(compareStage()));
    const auto topic = static_cast<CompareTopic>(topic_->currentIndex());
    std::vector<Figure> figures = topic == CompareTopic::motion
                                      ? realismFigures(verdictOn(*comparison, document().evaluator()))
                                      : compareFigures(*comparison, topic, figureSettings());
    if (topic == CompareTopic::motion) figures.push_back(sideBySideFigure(*comparison, figureSettings()));
    gallery_->showFigures(figures);
}

} // namespace drover
