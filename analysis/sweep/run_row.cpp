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

} // namespace

RunRow runAndMeasure(const Scenario& scenario, std::int64_t settle, Progress& progress) {
    Simulation simulation(scenario);
    RunRow row{.splits = 0};
    std::vector<FrameMeasures> frames;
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
        row.measures.push_back(momentsOf(valuesOf(frames, measure.perFrame)).mean);
    row.outcome = {simulation.goal().exists() ? std::optional(simulation.goalReached()) : std::nullopt,
                   simulation.steps(), simulation.time()};
    row.stateHash = simulation.stateHash();
    return row;
}

} // namespace drover
