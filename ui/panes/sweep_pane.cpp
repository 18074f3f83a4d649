#include "ui/panes/sweep_pane.h"

#include "analysis/figures/sweep_figures.h"
#include "analysis/stages/sweep_stage.h"
#include "analysis/study/facts.h"
#include "analysis/sweep/ranking.h"
#include "analysis/sweep/sweep_checks.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QGridLayout>

namespace drover {

SweepPane::SweepPane(Document& edited)
    : StagePane(edited, "sweepSentence"), editor_(new SweepEditor(edited)),
      run_(makeButton(tr("Run"), tr("Make the runs that are still missing, on all cores. A pause loses none"),
                      "runSweep")),
      save_(makeButton(tr("Export the results…"), tr("Write runs.csv, the summaries and the figures to a folder"),
                       "exportSweep")),
      estimate_(new LinkedText("sweepEstimate")), topic_(new QTabBar),
      quantity_(makeList("sweepQuantity", tr("What to plot"))),
      axes_{makeList("sweepAcross", tr("The setting along the x axis")),
            makeList("sweepBy", tr("The setting that has a curve for each value"))},
      gallery_(new Gallery("sweep")), runs_(new RunList(edited)) {
    describe(*topic_, "sweepTopic", tr("Show the figures, or the table of runs"));
    for (const QString& title : {tr("Figures"), tr("Runs")}) topic_->addTab(title);
    topic_->setExpanding(false);
    add(estimate_);
    add(rowOf({run_, save_}));
    add(topic_);
    add(plots_ = makePlots(), 1);
    add(runs_, 1);
    addControls(tr("Sweep"), {editor_});
    connect(topic_, &QTabBar::currentChanged, this, [this] { refresh(false); });
    connect(save_, &QPushButton::clicked, this, [this] { Q_EMIT exportWanted(drawn_); });
    connect(estimate_, &QLabel::linkActivated, &edited, &Document::controlWanted);
    connect(editor_, &SweepEditor::chosen, this, [this] {
        if (isVisible()) refresh(false);
    });
    connect(run_, &QPushButton::clicked, this, [this] {
        const Stage stage = sweepStage(editor_->current()->name);
        evaluation().isWorkingOn(stage) ? document().jobs().interrupt(stage.name) : document().redo(stage);
    });
}

QWidget* SweepPane::makePlots() {
    auto* plots = new QWidget;
    auto* grid = new QGridLayout(plots);
    grid->setContentsMargins({});
    int place = 0;
    for (QComboBox* list : {quantity_, axes_[0], axes_[1]}) {
        grid->addWidget(list, 0, place++);
        connect(list, &QComboBox::activated, this, &SweepPane::drawResults);
    }
    grid->addWidget(gallery_, 1, 0, 1, 3);
    return plots;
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
        return [this, text] { estimate_->showText(QString::fromStdString(text), document().study().parameters()); };
    });
}

void SweepPane::refresh(bool /*shown*/) {
    const Sweep* sweep = editor_->current();
    const bool busy = sweep != nullptr && evaluation().isWorkingOn(sweepStage(sweep->name));
    const auto results = sweep != nullptr ? evaluation().soFar(sweepStage(sweep->name)) : nullptr;
    run_->setText(busy ? tr("Pause") : tr("Run"));
    enable(*run_, busy || (sweep != nullptr && !(results && results->complete())));
    enable(*save_, results != nullptr);
    topic_->setVisible(results != nullptr);
    plots_->setVisible(results && topic_->currentIndex() == 0);
    runs_->setVisible(results && topic_->currentIndex() == 1);
    estimate_->setVisible(sweep != nullptr && !(results && results->complete()));
    if (sweep != nullptr) {
        estimate(*sweep);
    } else {
        jobs_.cancelAll();
        estimated_.reset();
    }
    const auto before = std::exchange(drawn_, results);
    if (!results)
        answer().say(
            sweep != nullptr
                ? "This sweep has not been run yet."
                : "Choose “New sweep” on the left, to run this scenario many times with other settings and seeds.");
    if (!results || before == results) return;
    if (!before || before->plan.sweep() != *sweep) offerPlotsOf(*results);
    answer().say(fmt::format("{} {} of {} runs are done.", rankingSentence(*results), withCommas(results->done()),
                             withCommas(results->rows.size())));
    runs_->showRuns(results);
    drawResults();
}

void SweepPane::offerPlotsOf(const SweepResults& results) {
    const Sweep& sweep = results.plan.sweep();
    const SweepView usual = SweepView::usualFor(results);
    quantity_->clear();
    for (const std::string& name : sweepQuantities())
        quantity_->addItem(QString::fromStdString(quantityLabel(name, sweep.scenario.read<RunSettings>().units())),
                           QString::fromStdString(name));
    quantity_->setCurrentIndex(quantity_->findData(QString::fromStdString(usual.quantity)));
    for (QComboBox* list : axes_) {
        const QString word = list == axes_[0] ? tr("against %1") : tr("by %1");
        list->clear();
        list->addItem(list == axes_[0] ? tr("all runs together") : tr("as one curve"));
        for (const SweepAxis& axis : sweep.axes)
            list->addItem(word.arg(QString::fromStdString(lowered(sweptParameter(sweep.scenario, axis.key).label))));
        const auto axis = list == axes_[0] ? usual.across : usual.by;
        list->setCurrentIndex(axis ? static_cast<int>(*axis) + 1 : 0);
    }
}

void SweepPane::drawResults() {
    const auto axisIn = [](const QComboBox* list) {
        return list->currentIndex() > 0 ? std::optional<std::size_t>(list->currentIndex() - 1) : std::nullopt;
    };
    std::vector<Figure> figures =
        sweepFigures(*drawn_, {quantity_->currentData().toString().toStdString(), axisIn(axes_[0]), axisIn(axes_[1])});
    if (std::optional<Figure> ranking = rankingFigure(*drawn_)) figures.push_back(std::move(*ranking));
    for (Figure& figure : figures) figure.name.insert(0, sweepStage(drawn_->plan.sweep().name).folder.string() + '_');
    gallery_->showFigures(figures);
}

} // namespace drover
