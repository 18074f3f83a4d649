#include "ui/panes/states_page.h"

#include "analysis/figures/group_figures.h"
#include "analysis/figures/group_tables.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

namespace drover {

StatesPage::StatesPage(Document& edited)
    : BreakdownPage(edited, "statesSentence"),
      table_(new TableView("states", tr("The share, the speed, the bouts and the law of each state"))),
      gallery_(new Gallery("stateFigure")) {
    table_->setFixedHeight(140);
    QPushButton* save = makeButton(tr("Export states…"), tr("Save the table of states as CSV"), "exportStates");
    connect(save, &QPushButton::clicked, this, [this] {
        if (breakdown()) Q_EMIT exportWanted("states", stateTable(*breakdown()));
    });
    add(table_);
    add(rowOf({save}));
    add(gallery_, 1);
    addControls(tr("States"), {new ParameterForm(edited, ParameterForm::among({"analysis.states"}))});
    StatesPage::showBreakdown();
}

void StatesPage::showBreakdown() {
    table_->showTable(breakdown() ? stateTable(*breakdown()) : Table());
    if (!breakdown()) {
        answer().say(nothingAnalysed);
        gallery_->showFigures({});
        return;
    }
    const Breakdown& shown = *breakdown();
    answer().say(shown.states.sentence(shown.data.units()) + " " + shown.starts.sentence(shown.data.units()));
    std::vector<Figure> figures = groupFigures(breakdown(), shown.byState, "state", MapFrame::herd, figureSettings());
    figures.insert(figures.begin(), statesFigure(shown));
    gallery_->showFigures(figures);
}

} // namespace drover
