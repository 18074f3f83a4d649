#include "ui/panes/animals_page.h"

#include "analysis/figures/group_figures.h"
#include "analysis/figures/group_tables.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QCheckBox>

namespace drover {

AnimalsPage::AnimalsPage(Document& edited)
    : BreakdownPage(edited, "animalsAnswer"),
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
    add(plot_, 1);
    add(table_, 1);
    add(rowOf({byTrial_, save}));
    AnimalsPage::showBreakdown();
}

const std::vector<AnimalProfile>& AnimalsPage::listed() const {
    return byTrial_->isChecked() ? breakdown()->animals.byTrial : breakdown()->animals.pooled;
}

void AnimalsPage::showBreakdown() {
    table_->showTable(breakdown() ? animalTable(*breakdown(), byTrial_->isChecked()) : Table());
    Range spreads = Range::none();
    for (std::size_t i = 0; breakdown() && i < listed().size(); ++i) spreads.include(pointOfAnimal(listed()[i]).y);
    if (spreads.empty())
        answer().say(breakdown() ? "Single animals can be told apart only in tracks with ids." : nothingAnalysed);
    else
        answer().say(
            fmt::format("From animal to animal, the spread runs from {:.0f}° to {:.0f}°. In the table, “Frontness” is "
                        "an animal's mean "
                        "distance ahead of the herd's centre, and “Led” is how many others copy its turns in a clip.",
                        spreads.low, spreads.high));
    showSelection();
}

void AnimalsPage::showSelection() {
    if (!breakdown()) {
        plot_->setMessage({});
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
