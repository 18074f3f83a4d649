#pragma once

#include "analysis/measure/group_measures.h"
#include "core/sim/simulation.h"

#include <functional>
#include <span>
#include <vector>

namespace drover::test {

/// `of(seed)` for the seeds from 1 to `count`, on all cores.
std::vector<double> overSeeds(int count, const std::function<double(std::int64_t)>& of);

/// The seed goes through `movedSeed`, and nothing is recorded.
Scenario withSeed(Scenario scenario, std::int64_t seed);

/// How many of the seeds from 1 to `runs` reach the goal.
int successes(const Scenario& scenario, int runs);

/// Steps a scenario past any goal, and shows `watch` the start and every `every`th step.
Snapshot watchRun(const Scenario& scenario, int steps, int every = 1,
                  const std::function<void(const Snapshot&)>& watch = {});

/// The group measures of a snapshot, but for the nearest neighbour. With `byHeading`, every animal counts as moving.
FrameMeasures measuresOf(const Snapshot& snapshot, Vec2 period = {}, bool byHeading = false);

double meanOf(std::span<const double> values);

} // namespace drover::test
