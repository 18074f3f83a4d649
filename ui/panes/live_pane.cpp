#include "ui/panes/live_pane.h"

#include "analysis/figures/series_figure.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/sim/scenario_settings.h"
#include "core/world/goal.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QGridLayout>

namespace drover {

namespace {

constexpr int millisecondsBetweenPlots = 300;
constexpr std::size_t mostPlotted = 400;

} // namespace

LivePane::LivePane(Document& edited)
    : Page(edited, "liveAnswer"),
      toField_(makeButton(tr("Put it in a field"), tr("Stop starting like the recording"), "toField")),
      grid_(new QWidget), measure_(new QComboBox) {
    QLabel* how = makeText();
    how->setText(tr("To make a farm, use the tools over the view: drag out a pen, which becomes the goal, and click "
                    "the posts of a fence."));
    add(rowOf({toField_}));
    add(how);
    add(grid_, 1);
    connect(toField_, &QPushButton::clicked, &edited, &Document::leaveTheRecording);
    connect(&edited, &Document::studyChanged, this, [this] {
        if (isVisible()) plot();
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
    plot();
    timer_.start(millisecondsBetweenPlots);
}

void LivePane::hideEvent(QHideEvent* /*event*/) {
    timer_.stop();
}

std::string LivePane::stateInWords() const {
    if (document().runsLikeData()) return "The herd starts as the recording does, so it has no field of its own yet.";
    const Scenario& scenario = document().liveScenario();
    if (scenario.read<GoalSettings>().kind == GoalKind::none) return "The herd has no goal.";
    if (const std::optional<double> arrival = document().live().status().arrival)
        return fmt::format("The herd reached its goal after {} {}.", rounded(*arrival),
                           scenario.read<RunSettings>().timeUnit);
    return "The herd has not yet reached its goal.";
}

void LivePane::plot() {
    answer().say(stateInWords());
    toField_->parentWidget()->setVisible(document().runsLikeData());
    grid_->setVisible(!document().runsLikeData());
    const std::vector<LiveRun::Shot> shots = document().live().snapshots();
    if (shots.empty()) return;
    plottedUpTo_ = shots.back();
    const Units units = document().liveScenario().read<RunSettings>().units();
    const Axis time{"Time (" + units.time + ")", {shots.front()->time, shots.back()->time}};
    const std::string caption = "Simulated: " + document().liveScenario().name + ".";
    const auto seriesOf = [&](const auto& valueOf) {
        std::vector<Vec2> values;
        for (std::size_t i = 0; i < shots.size(); i += shots.size() / mostPlotted + 1)
            values.push_back({shots[i]->time, valueOf(*shots[i])});
        return values;
    };
    const auto figureOf = [&](const MeasureEntry& measure) {
        return seriesFigure(measure.name, measure.label, time, measure.unit(units),
                            seriesOf([&](const LiveShot& shot) { return measure.of(shot.measures); }), caption);
    };
    plots_[0]->setFigure(seriesFigure("goal_distance", "Distance to the goal", time, units.lengthLabel(),
                                      seriesOf([](const LiveShot& shot) { return shot.goalDistance; }), caption));
    plots_[1]->setFigure(figureOf(entryNamed(measureEntries(), "cohesion", "measure")));
    plots_[2]->setFigure(figureOf(entryNamed(measureEntries(), "polarization", "measure")));
    plots_[3]->setFigure(figureOf(measureEntries()[static_cast<std::size_t>(measure_->currentIndex())]));
}

} // namespace drover
