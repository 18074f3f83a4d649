#include "ui/panes/live_pane.h"

#include "analysis/figures/plot.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/sim/scenario_settings.h"
#include "core/world/goal.h"
#include "ui/controls/widgets.h"
#include "ui/figures/colours.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QGridLayout>

namespace drover {

namespace {

constexpr int millisecondsBetweenPlots = 300;

} // namespace

LivePane::LivePane(Document& edited)
    : Page(edited, "liveAnswer"),
      toField_(makeButton(tr("Put it in a field"), tr("Stop starting like the recording"), "toField")),
      keep_(makeButton(tr("Keep this run, and start again"),
                       tr("Leave this run on the plots and its paths on the field, to set the next ones against it"),
                       "keepRun")),
      kept_(columnOf({})), grid_(new QWidget), measure_(new QComboBox) {
    QLabel* how = makeText();
    how->setText(tr("To make a farm, use the tools over the view: drag out a pen, which becomes the goal, and click "
                    "the posts of a fence."));
    add(rowOf({toField_}));
    add(how);
    add(rowOf({keep_}));
    add(kept_);
    add(grid_, 1);
    connect(keep_, &QPushButton::clicked, this, [this] {
        document().keptRuns().keep(document().live(), document().running().scenario());
        document().running().restart();
    });
    connect(&edited.keptRuns(), &KeptRuns::changed, this, [this, how] {
        how->setVisible(document().keptRuns().all().empty());
        listKeptRuns();
        plot();
    });
    connect(toField_, &QPushButton::clicked, &edited, &Document::leaveTheRecording);
    connect(&edited, &Document::studyChanged, this, [this] {
        if (!isVisible()) return;
        listKeptRuns();
        plot();
    });
    auto* grid = new QGridLayout(grid_);
    grid->setContentsMargins({});
    for (int i = 0; i < 4; ++i)
        grid->addWidget(plots_[static_cast<std::size_t>(i)] = new FigureView(QString("live%1").arg(i)), i / 2, i % 2);
    for (const MeasureEntry& measure : measureEntries()) measure_->addItem(QString::fromStdString(measure.label));
    measure_->setCurrentText(tr("Speed"));
    measure_->setAccessibleName(tr("Measure in the last plot"));
    measure_->setToolTip(measure_->accessibleName());
    grid->addWidget(measure_, 2, 1);
    connect(measure_, &QComboBox::currentIndexChanged, this, &LivePane::plot);
    connect(&timer_, &QTimer::timeout, this, [this] {
        const std::vector<LiveRun::Shot> latest = document().live().snapshots(infinity);
        if (!latest.empty() && latest.back() != plottedUpTo_) plot();
    });
}

void LivePane::showEvent(QShowEvent* /*event*/) {
    listKeptRuns();
    plot();
    timer_.start(millisecondsBetweenPlots);
}

void LivePane::hideEvent(QHideEvent* /*event*/) {
    timer_.stop();
}

std::string LivePane::stateInWords() const {
    if (document().running().isLikeData())
        return "The herd starts as the recording does, so it has no field of its own yet.";
    const Scenario& scenario = document().running().scenario();
    if (scenario.read<GoalSettings>().kind == GoalKind::none) return "The herd has no goal.";
    return "The herd " + document().live().status().outcomeInWords(scenario.read<RunSettings>().timeUnit) + ".";
}

void LivePane::listKeptRuns() {
    for (QWidget* row : kept_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        row->hide();
        row->deleteLater(); // its button may be what asked for this
    }
    KeptRuns& runs = document().keptRuns();
    for (const RunTrace& run : runs.all()) {
        QPixmap line(18, 4);
        line.fill(qColour(run.colour));
        QLabel* key = makeLabel();
        key->setPixmap(line);
        QLabel* text = makeText(QString("keptRun%1").arg(run.number));
        text->setText(QString::fromStdString(fmt::format("Run {}, {}: the herd {}.", run.number,
                                                         runs.nameOf(run.scenario, document().running().scenario()),
                                                         run.outcome)));
        QPushButton* forget = makeButton(tr("Forget"), tr("Take this run off the plots and the field"),
                                         QString("forgetRun%1").arg(run.number));
        connect(forget, &QPushButton::clicked, this, [&runs, number = run.number] { runs.forget(number); });
        auto* row = new QWidget;
        auto* parts = new QHBoxLayout(row);
        parts->setContentsMargins({});
        parts->addWidget(key);
        parts->addWidget(text, 1);
        parts->addWidget(forget);
        kept_->layout()->addWidget(row);
    }
    enable(*keep_, !runs.isFull());
}

void LivePane::plot() {
    answer().say(stateInWords());
    toField_->parentWidget()->setVisible(document().running().isLikeData());
    for (QWidget* ofLiveRun : {keep_->parentWidget(), kept_, grid_})
        ofLiveRun->setVisible(!document().running().isLikeData());
    const std::vector<LiveRun::Shot> latest = document().live().snapshots(infinity);
    if (latest.empty()) return;
    plottedUpTo_ = latest.back();
    const Scenario& present = document().running().scenario();
    const Units units = present.read<RunSettings>().units();
    const KeptRuns& kept = document().keptRuns();
    std::vector<RunTrace> runs;
    std::string caption = "Simulated: " + present.name + ".";
    for (const RunTrace& run : kept.all()) {
        if (run.scenario.read<RunSettings>().units() != units) continue;
        runs.push_back(run);
        caption += fmt::format(" Run {} is {}.", run.number, kept.nameOf(run.scenario, present));
    }
    runs.push_back(RunTrace::of(document().live(), present));
    const auto plotOf = [&](const std::string& name, const std::string& title, const std::string& unit,
                            const auto& valueOf) {
        Plot plot{name, title, caption, {withUnit("Time", units.time)}, {withUnit(title, unit)}};
        plot.whyEmpty = "Not in this run.";
        for (const RunTrace& run : runs) {
            Series& series = plot.series.emplace_back(
                Series{run.number > 0 ? fmt::format("Run {}", run.number) : "Now", Series::Style::line, run.colour});
            series.inLegend = runs.size() > 1;
            for (const RunTrace::Moment& moment : run.moments) series.points.push_back({moment.time, valueOf(moment)});
        }
        return figureOf(std::move(plot));
    };
    const auto plotOfMeasure = [&](const MeasureEntry& measure) {
        return plotOf(measure.name, measure.label, measure.unit(units),
                      [&](const RunTrace::Moment& moment) { return measure.of(moment.measures); });
    };
    plots_[0]->setFigure(plotOf("goal_distance", "Distance to the goal", units.lengthLabel(),
                                [](const RunTrace::Moment& moment) { return moment.goalDistance; }));
    plots_[1]->setFigure(plotOfMeasure(entryNamed(measureEntries(), "cohesion", "measure")));
    plots_[2]->setFigure(plotOfMeasure(entryNamed(measureEntries(), "polarization", "measure")));
    plots_[3]->setFigure(plotOfMeasure(measureEntries()[static_cast<std::size_t>(measure_->currentIndex())]));
}

} // namespace drover
