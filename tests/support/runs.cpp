#include "tests/support/runs.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"

#include <algorithm>

namespace drover::test {

std::vector<double> overSeeds(int count, const std::function<double(std::int64_t)>& of) {
    std::vector<double> results(static_cast<std::size_t>(count));
    parallelFor(results.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) results[i] = of(static_cast<std::int64_t>(i) + 1);
    });
    return results;
}

Scenario withSeed(Scenario scenario, std::int64_t seed) {
    scenario.assign({{"run.seed", movedSeed(seed)}, {"run.record_every", 0.0}});
    return scenario;
}

int successes(const Scenario& scenario, int runs) {
    const auto reaches = [&](std::int64_t seed) {
        return runOf(withSeed(scenario, seed)).outcome.success == true ? 1.0 : 0.0;
    };
    return static_cast<int>(std::ranges::count(overSeeds(runs, reaches), 1.0));
}

Snapshot watchRun(const Scenario& scenario, int steps, int every, const std::function<void(const Snapshot&)>& watch) {
    for (Simulation simulation(scenario);; simulation.step()) {
        if (watch && simulation.steps() % every == 0) watch(simulation.snapshot());
        if (simulation.steps() == steps) return simulation.snapshot();
    }
}

FrameMeasures measuresOf(const Snapshot& snapshot, Vec2 period, bool byHeading) {
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
    for (const Snapshot::Sheep& sheep : snapshot.herd) {
        positions.push_back(sheep.position);
        velocities.push_back(byHeading ? direction(sheep.bearing) : sheep.velocity);
    }
    return measureFrame(positions, velocities, {}, {}, period);
}

double meanOf(std::span<const double> values) {
    return summarise(values).mean;
}

} // namespace drover::test
