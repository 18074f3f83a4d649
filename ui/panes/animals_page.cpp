#include "ui/panes/animals_page.h"

#include "analysis/figures/group_figures.h"
#include "analysis/figures/group_tables.h"
#include "ui/controls/widgets.h"
#include "ui/panes/pane.h"

#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace drover {

AnimalsPage::AnimalsPage(Document& edited)
    : BreakdownPage(edited),
      table_(new TableView("animals", tr("The measures of each animal. Choose one to select it in the view"))),
      byTrial_(new QCheckBox(tr("Each trial apart"))), plot_(new FigureView("animalPlot")) {
    describe(*byTrial_, "animalsByTrial",
             tr("Give an id a row for each trial, as it may not be the same animal in all"));
    connect(byTrial_, &QCheckBox::toggled, this, &AnimalsPage::showBreakdown);
    connect(table_, &TableView::rowChosen, this, [this](int row) { choose(listed().at(row)); });
    plot_->setToolTip(tr("Click an animal to select it"));
    connect(plot_, &FigureView::clicked, this, &AnimalsPage::chooseNearest);
    connect(&edited, &Document::selectionChanged, this, &AnimalsPage::showSelection);
    QPushButton* save = makeButton(tr("Export animals…"), tr("Save the table of animals as CSV"), "exportAnimals");
    connect(save, &QPushButton::clicked, this, [this] {
        if (breakdown()) Q_EMIT exportWanted("animals", animalTable(*breakdown(), byTrial_->isChecked()));
    });
    QLabel* key = makeText();
    key->setText(tr("“spread” is the deviation of an animal's headings in degrees, “frontness” its mean distance ahead "
                    "of the herd's centre, and “led” how many others copy its turns in a clip."));
    auto* row = new QHBoxLayout;
    row->addWidget(byTrial_, 1);
    row->addWidget(save);
    auto* column = new QVBoxLayout(this);
    column->addWidget(key);
    column->addWidget(table_, 1);
    column->addLayout(row);
    column->addWidget(plot_, 1);
    AnimalsPage::showBreakdown();
}

const std::vector<AnimalProfile>& AnimalsPage::listed() const {
    return byTrial_->isChecked() ? breakdown()->animals.byTrial : breakdown()->animals.pooled;
}

void AnimalsPage::showBreakdown() {
    table_->showTable(breakdown() ? animalTable(*breakdown(), byTrial_->isChecked()) : Table());
    showSelection();
}

void AnimalsPage::showSelection() {
    if (!breakdown()) {
        plot_->setMessage(nothingAnalysed);
        return;
    }
    const std::vector<std::string> ids = selected();
    plot_->setFigure(animalsFigure(*breakdown(), ids));
    const auto isSelected = [&](const AnimalProfile& one) {
        return !ids.empty() && breakdown()->data.tracks().animals[one.animal].id == ids.back();
    };
    if (const int row = table_->currentIndex().row(); row >= 0 && isSelected(listed().at(row))) return;
    table_->setCurrentIndex(
        table_->model()->index(static_cast<int>(std::ranges::find_if(listed(), isSelected) - listed().begin()), 0));
}

void AnimalsPage::choose(const AnimalProfile& animal) {
    if (document().subject() == Subject::recording)
        document().select({breakdown()->data.tracks().animals[animal.animal].id});
}

void AnimalsPage::chooseNearest(Vec2 point) {
    if (!breakdown()) return;
    const AnimalProfile* nearest = nullptr;
    double least = 30; // pixels
    for (const AnimalProfile& animal : breakdown()->animals.pooled) {
        const double away = (plot_->pixelOf(pointOfAnimal(animal)) - plot_->pixelOf(point)).manhattanLength();
        if (!(away < least)) continue;
        least = away;
        nearest = &animal;
    }
    if (nearest != nullptr) choose(*nearest);
}

} // namespace drover
