#include "analysis/sweep/run_row.h"

#include "analysis/measure/group_measures.h"
#include "core/sim/simulation.h"

#include <boost/pending/disjoint_sets.hpp>

namespace drover {
namespace {

constexpr std::int64_t stepsBetweenLooks = 10;

bool isTogether(const NeighbourSearch& search, double link) {
    boost::disjoint_sets_with_storage<> groups(search.size());
    for (std::size_t slot = 0; slot < search.size(); ++slot)
        search.forEachWithin(slot, link, [&](const Neighbour& other) {
            if (other.slot > slot) groups.union_set(slot, std::size_t{other.slot});
        });
    std::vector<std::size_t> sizes(search.size() + 1);
    for (std::size_t slot = 0; slot < search.size(); ++slot) ++sizes[groups.find_set(slot)];
    return 10 * std::ranges::max(sizes) >= 9 * search.size();
}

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
    const double firstDistance = simulation.snapshot().goalDistance;
    bool wasTogether = false;
    for (const std::int64_t most = scenario.read<RunSettings>().steps;; simulation.step()) {
        progress.check();
        const bool ends = simulation.steps() >= most || simulation.goalReached();
        if (ends || (simulation.steps() >= settle && simulation.steps() % stepsBetweenLooks == 0)) {
            frames.push_back(measureMoment(simulation.snapshot(), simulation.neighbours()));
            const bool together = isTogether(simulation.neighbours(), 4 * simulation.traits().personalSpace);
            row.splits += std::exchange(wasTogether, together) && !together ? 1 : 0;
        }
        if (ends) break;
    }
    for (const MeasureEntry& measure : measureEntries())
        row.measures.push_back(
            momentsOf(valuesOf(frames, [&](const FrameMeasures& frame) { return measure.of(frame); })).mean);
    row.outcome = {simulation.goal().exists() ? std::optional(simulation.goalReached()) : std::nullopt,
                   simulation.steps(), simulation.time()};
    row.stateHash = simulation.stateHash();
    addScore(row, simulation, firstDistance, scenario.read<RunSettings>().steps);
    return row;
}

} // namespace drover
