#include "ui/panes/trials_page.h"

#include "analysis/figures/group_figures.h"
#include "analysis/figures/group_tables.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"

#include <QComboBox>

namespace drover {

TrialsPage::TrialsPage(Document& edited)
    : BreakdownPage(edited, "trialsSentence"),
      trials_(new TableView("trials", tr("The law and the measures of each trial. Type in a trial's condition"))),
      differences_(new TableView("differences", tr("The differences between the conditions"))),
      quantity_(new QComboBox), gallery_(new Gallery("trialFigure")) {
    describe(*quantity_, "trialQuantity", tr("What the dot plot shows"));
    for (const Quantity& quantity : quantitiesIn({})) quantity_->addItem(QString::fromStdString(quantity.label));
    connect(quantity_, &QComboBox::activated, this, &TrialsPage::showFigures);
    trials_->setEditable(1);
    trials_->setFixedHeight(190);
    differences_->setFixedHeight(190);
    connect(trials_, &TableView::edited, this, [this](int row, const QString& text) {
        giveCondition(std::get<std::string>(trialTable(*breakdown()).rows.at(row)[0]), text.trimmed().toStdString());
    });
    QPushButton* save = makeButton(tr("Export trials…"), tr("Save the table of trials as CSV"), "exportTrials");
    connect(save, &QPushButton::clicked, this, [this] {
        if (breakdown()) Q_EMIT exportWanted("trials", trialTable(*breakdown()));
    });
    add(trials_);
    add(rowOf({makeLabel(tr("Plot")), quantity_, save}));
    add(gallery_, 1);
    add(differences_);
    TrialsPage::showBreakdown();
}

void TrialsPage::showBreakdown() {
    const bool compares = breakdown() && breakdown()->conditions.groups.size() > 1;
    std::string text = breakdown() ? breakdown()->trialsSentence() : "";
    if (compares)
        text = breakdown()->sentenceOn(breakdown()->conditions) + "\n\n" + text;
    else if (breakdown() && breakdown()->trials.groups.size() > 1)
        text += " To compare groups of trials, type a name for each in the column “Condition”.";
    else if (breakdown())
        text = "There is only one trial.";
    answer().say(breakdown() ? text : nothingAnalysed);
    const QModelIndex current = trials_->currentIndex();
    trials_->showTable(breakdown() ? trialTable(*breakdown()) : Table());
    trials_->setCurrentIndex(trials_->model()->index(current.row(), current.column()));
    differences_->setVisible(compares);
    if (compares) differences_->showTable(differenceTable(*breakdown(), breakdown()->conditions));
    showFigures();
}

void TrialsPage::showFigures() {
    if (!breakdown()) {
        gallery_->showFigures({});
        return;
    }
    std::vector<Figure> figures =
        groupFigures(breakdown(), breakdown()->conditions, "condition", MapFrame::herd, figureSettings());
    figures.insert(figures.begin() + (figures.empty() ? 0 : 1),
                   trialsFigure(*breakdown(), static_cast<std::size_t>(quantity_->currentIndex())));
    gallery_->showFigures(figures);
}

void TrialsPage::giveCondition(const std::string& trial, const std::string& condition) {
    document().edit(tr("Set a condition"), [&](Study& study) {
        if (document().subject() != Subject::recording)
            throw Error("Conditions can be given only to the trials of a recording.");
        const Tracks& tracks = breakdown()->data.tracks();
        TrialLabels typed =
            conditionsOf({.trials = tracks.trials}, readSettings<GroupSettings>(study.settings).conditions);
        typed.ofTrial.erase(trial);
        if (!condition.empty()) typed.give(trial, condition);
        study.assign({{"analysis.conditions", conditionsText(typed, tracks)}});
    });
}

} // namespace drover
