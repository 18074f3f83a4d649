#include "analysis/study/sample_recording.h"

#include "core/sim/run.h"
#include "core/sim/scenario_file.h"

namespace drover {

Recording sampleRecording(Progress& progress) {
    constexpr int trials = 8;
    Scenario scenario = loadScenario("pasture");
    scenario.write(LawUse{.mode = LawMode::direct,
                          .inputIntercept = plantedLaw.line.intercept,
                          .inputSlope = plantedLaw.line.slope,
                          .inputRange = plantedLaw.densities});
    scenario.write(Briefing{1.1, 11, 1.2, 2.4}); // so that the sample does not change with the dogs' estimates
    scenario.assign({{"herd.count", 70.0},
                     {"herd.start_radius", 14.0},
                     {"run.record_every", 2.0},
                     {"run.steps", 900.0},
                     {"goal.position", Pair{78, 36}},
                     {"goal.radius", 3.0}});
    Recorder recorder = recorderFor(scenario);
    for (int trial = 1; trial <= trials; ++trial) {
        progress.begin("Simulating the sample, trial " + std::to_string(trial));
        // The flocks start side by side along the west of the field, and meet at the goal.
        const double north = 14 + 44.0 * (trial - 1) / (trials - 1);
        scenario.assign({{"run.seed", std::int64_t{trial}},
                         {"herd.start", Pair{22, north}},
                         {"dogs.start", Pair{1, 36 + 1.3 * (north - 36)}}});
        runScenario(scenario, recorder, std::to_string(trial), progress);
    }
    return {.tracks = std::move(recorder).finish(),
            .name = "Built-in sample",
            .format = "simulated sample",
            .timeSource = "the simulation"};
}

} // namespace drover
