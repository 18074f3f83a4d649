#include "analysis/sweep/run_row.h"

#include "analysis/measure/group_measures.h"
#include "core/sim/simulation.h"

#include <utility>

namespace drover {
namespace {

constexpr std::int64_t stepsBetweenLooks = 10;

void addScore(RunRow& row, const Simulation& simulation, double firstDistance, std::int64_t mostSteps) {
    if (!row.outcome.success) return;
    const Snapshot last = simulation.snapshot();
    const double way = std::fmin(1, std::fmax(0, 1 - last.goalDistance / firstDistance));
    if (simulation.goal().settings().uses("goal.share"))
        row.arrived = static_cast<double>(last.arrivals) / std::max(1.0, static_cast<double>(last.herd.size()));
    if (*row.outcome.success)
        row.score = 2 - static_cast<double>(row.outcome.steps) / static_cast<double>(mostSteps + 1);
    else
        row.score = 0.2 * way + 0.7 * (std::isnan(row.arrived) ? way : row.arrived);
}

} // namespace

RunRow runAndMeasure(const Scenario& scenario, std::int64_t settle, Progress& progress) {
    Simulation simulation(scenario);
    RunRow row{.splits = 0};
    std::vector<FrameMeasures> frames;
    const double firstDistance = simulation.goalDistance();
    bool wasTogether = false;
    const std::int64_t most = scenario.mostSteps();
    FailureWatch watch(most);
    for (;; simulation.step()) {
        progress.check();
        watch.observe(simulation);
        const bool ends = simulation.steps() >= most || simulation.goalReached();
        if (ends || (simulation.steps() >= settle && simulation.steps() % stepsBetweenLooks == 0)) {
            frames.push_back(measureMoment(simulation.snapshot(), simulation.neighbours()));
            const bool together = largestGroupOf(simulation) >= 0.9;
            row.splits += std::exchange(wasTogether, together) && !together ? 1 : 0;
        }
        if (ends) break;
    }
    for (const MeasureEntry& measure : measureEntries())
        row.measures.push_back(
            momentsOf(valuesOf(frames, [&](const FrameMeasures& frame) { return measure.of(frame); })).mean);
    row.outcome = Outcome::of(simulation, watch);
    row.stateHash = simulation.stateHash();
    addScore(row, simulation, firstDistance, most);
    return row;
}

} // namespace drover
