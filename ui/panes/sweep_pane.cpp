#include "ui/panes/sweep_pane.h"

#include "analysis/figures/sweep_figures.h"
#include "analysis/stages/sweep_stage.h"
#include "analysis/study/facts.h"
#include "analysis/sweep/ranking.h"
#include "analysis/sweep/sweep_checks.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/panes/optimise_panel.h"

#include <fmt/format.h>

#include <QGridLayout>

namespace drover {

SweepPane::SweepPane(Document& edited)
    : StagePane(edited), editor_(new SweepEditor(edited)),
      run_(makeButton(tr("Run"), tr("Make the runs that are still missing, on all cores. A pause loses none"),
                      "runSweep")),
      estimate_(makeText("sweepEstimate")), sentence_(makeText("sweepSentence")), quantity_(new QComboBox),
      axes_{new QComboBox, new QComboBox}, gallery_(new Gallery("sweep")),
      onlyMisses_(new QCheckBox(tr("Only runs that missed the goal"))),
      runs_(new TableView("runs", tr("The runs. Click one to replay it"))) {
    auto* row = new QHBoxLayout;
    row->addWidget(run_);
    row->addWidget(estimate_, 1);
    estimate_->setAlignment(Qt::AlignVCenter);
    auto* column = new QVBoxLayout(this);
    column->addWidget(makeHeading(tr("The best dogs for this field and herd")));
    column->addWidget(new OptimisePanel(edited));
    column->addWidget(makeHeading(tr("Sweeps of your own")));
    column->addWidget(editor_);
    column->addLayout(row);
    column->addWidget(results_ = makeResults(), 1);
    column->addStretch();
    connect(editor_, &SweepEditor::chosen, this, [this] {
        if (isVisible()) refresh(false);
    });
    connect(run_, &QPushButton::clicked, this, [this] {
        const Stage stage = sweepStage(editor_->current()->name);
        evaluation().isWorkingOn(stage) ? document().jobs().interrupt(stage.name) : document().redo(stage);
    });
}

QWidget* SweepPane::makeResults() {
    describe(*quantity_, "sweepQuantity", tr("What to plot"));
    describe(*axes_[0], "sweepAcross", tr("The setting along the x axis"));
    describe(*axes_[1], "sweepBy", tr("The setting that has a curve for each value"));
    describe(*onlyMisses_, "onlyMisses", tr("List only the runs that did not reach the goal"));
    for (const std::string& name : sweepQuantities()) quantity_->addItem(QString::fromStdString(name));
    QPushButton* save =
        makeButton(tr("Export…"), tr("Write runs.csv, the summaries and the figures to a folder"), "exportSweep");
    auto* results = new QWidget;
    auto* grid = new QGridLayout(results);
    grid->setContentsMargins({});
    grid->addWidget(sentence_, 0, 0, 1, 3);
    int place = 0;
    for (QComboBox* list : {quantity_, axes_[0], axes_[1]}) {
        grid->addWidget(list, 1, place++);
        connect(list, &QComboBox::activated, this, &SweepPane::drawResults);
    }
    grid->addWidget(gallery_, 2, 0, 1, 3);
    grid->addWidget(onlyMisses_, 3, 0, 1, 2);
    grid->addWidget(save, 3, 2);
    grid->addWidget(runs_, 4, 0, 1, 3);
    runs_->setMinimumHeight(200);
    connect(onlyMisses_, &QCheckBox::clicked, this, &SweepPane::drawResults);
    connect(save, &QPushButton::clicked, this, [this] { Q_EMIT exportWanted(drawn_); });
    connect(runs_, &TableView::rowChosen, this, [this](int row) { replay(listed_[row]); });
    return results;
}

void SweepPane::replay(std::size_t run) {
    document().jobs().start("replay a run", [this, plan = drawn_->plan, run](Progress& progress) {
        return [this, scenario = plan.scenarioOfRun(plan.scenarioOfCell(run / plan.replicates(), progress), run)] {
            document().showScenario(scenario, tr("Replay a run"));
        };
    });
}

void SweepPane::estimate(const Sweep& sweep) {
    if (std::exchange(estimated_, sweep) == sweep) return;
    estimate_->setText(tr("Estimating the time…"));
    jobs_.start("estimate", [this, sweep](Progress& progress) {
        const SweepPlan plan(sweep);
        std::string text = estimateText(plan.runs(), estimateSeconds(plan, plan.runs(), progress));
        try {
            for (const Warning& warning : checkSweep(plan, progress)) text += "\n⚠ " + warning.text;
        } catch (const Error& error) {
            text = std::string("⚠ ") + error.what();
        }
        return [this, text] { estimate_->setText(QString::fromStdString(text)); };
    });
}

void SweepPane::refresh(bool /*shown*/) {
    const Sweep* sweep = editor_->current();
    const bool busy = sweep != nullptr && evaluation().isWorkingOn(sweepStage(sweep->name));
    const auto results = sweep != nullptr ? evaluation().soFar(sweepStage(sweep->name)) : nullptr;
    run_->setText(busy ? tr("Pause") : tr("Run"));
    enable(*run_, busy || (sweep != nullptr && !(results && results->complete())));
    results_->setVisible(results != nullptr);
    if (sweep != nullptr) {
        estimate(*sweep);
    } else {
        jobs_.cancelAll();
        estimated_.reset();
        estimate_->setText(tr("Choose “New sweep” to run a scenario many times, with other settings and seeds."));
    }
    const auto before = std::exchange(drawn_, results);
    if (!results || before == results) return;
    if (!before || before->plan.sweep() != *sweep) {
        const SweepView usual = SweepView::usualFor(*results);
        quantity_->setCurrentText(QString::fromStdString(usual.quantity));
        for (QComboBox* list : axes_) {
            const QString word = list == axes_[0] ? tr("against %1") : tr("by %1");
            list->clear();
            list->addItem(word.arg(tr("nothing")));
            for (const SweepAxis& axis : sweep->axes) list->addItem(word.arg(QString::fromStdString(axis.key)));
            const auto axis = list == axes_[0] ? usual.across : usual.by;
            list->setCurrentIndex(axis ? static_cast<int>(*axis) + 1 : 0);
        }
    }
    drawResults();
}

void SweepPane::drawResults() {
    const auto axisIn = [](const QComboBox* list) {
        return list->currentIndex() > 0 ? std::optional<std::size_t>(list->currentIndex() - 1) : std::nullopt;
    };
    std::vector<Figure> figures =
        sweepFigures(*drawn_, {quantity_->currentText().toStdString(), axisIn(axes_[0]), axisIn(axes_[1])});
    if (std::optional<Figure> ranking = rankingFigure(*drawn_)) figures.push_back(std::move(*ranking));
    for (Figure& figure : figures) figure.name.insert(0, sweepStage(drawn_->plan.sweep().name).folder.string() + '_');
    gallery_->showFigures(figures);
    sentence_->setText(QString::fromStdString(fmt::format("{} of {} runs are done. {}", withCommas(drawn_->done()),
                                                          withCommas(drawn_->rows.size()), rankingSentence(*drawn_))));
    listed_.clear();
    for (std::size_t run = 0; run < drawn_->rows.size(); ++run)
        if (const auto& row = drawn_->rows[run]; row && (!onlyMisses_->isChecked() || row->outcome.success == false))
            listed_.push_back(run);
    onlyMisses_->setText(onlyMisses_->isChecked() ? tr("Only runs that missed the goal (%1)").arg(listed_.size())
                                                  : tr("Only runs that missed the goal"));
    runs_->showRows(listed_.size(), [results = drawn_, listed = listed_](std::size_t row) {
        return runsTable(*results, std::span(listed).subspan(row, 1));
    });
}

} // namespace drover
