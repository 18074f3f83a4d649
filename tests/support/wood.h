#pragma once

#include "tests/support/herds.h"

namespace drover::test {

/// A drive of 110 m across a field with rows of thin trees, 3 m by 4 m apart.
inline Scenario driveThroughWood(int trees) {
    Rows rounds;
    for (int tree = 0; tree < trees; ++tree) {
        const auto [row, column] = std::div(tree, 20);
        rounds.push_back({30 + 3.0 * column, 10 + 4.0 * row, 0.4});
    }
    return scenarioWith("pasture", {{"field.width", 120.0},
                                    {"field.height", 100.0},
                                    {"field.obstacles", rounds},
                                    {"herd.start", Pair{15, 20}},
                                    {"dogs.strategy", "straight"},
                                    {"goal.kind", "point"},
                                    {"goal.position", Pair{105, 85}}});
}

} // namespace drover::test
