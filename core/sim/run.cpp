#include "core/sim/run.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

Recorder recorderFor(const Scenario& scenario) {
    return {scenario.traits(), Field(readSettings<FieldSettings>(scenario.complete())).period(),
            scenario.read<RunSettings>().units()};
}

RunResult runScenario(const Scenario& scenario, Recorder& recorder, std::string_view trial, Progress& progress) {
    const auto run = readSettings<RunSettings>(scenario.complete());
    const auto herdCount = static_cast<std::size_t>(scenario.read<HerdSettings>().count);
    const auto dogCount = static_cast<std::size_t>(scenario.read<DogSettings>().count);
    const std::int64_t every = run.recordEvery.value_or(1);
    const std::int64_t frames = every > 0 ? run.steps / every : 0;
    if (static_cast<double>(frames) * static_cast<double>(herdCount + dogCount) > mostRecordedRows)
        throw UsageError(fmt::format("{} steps of {} animals would record more than the limit of {} rows. Raise "
                                     "run.record_every, or set it to 0.",
                                     withCommas(static_cast<std::size_t>(run.steps)), withCommas(herdCount),
                                     withCommas(static_cast<std::size_t>(mostRecordedRows))));

    Simulation simulation(scenario);
    if (every > 0) recorder.beginClip(trial, "1", numberedIds(herdCount), numberedIds(dogCount, "dog"));
    for (;; simulation.step()) {
        progress.advance(static_cast<std::size_t>(simulation.steps()), static_cast<std::size_t>(run.steps));
        if (every > 0 && simulation.steps() % every == 0) recorder.add(simulation.snapshot());
        if (simulation.steps() >= run.steps || simulation.goalReached()) break;
    }
    RunResult result{.outcome = {.steps = simulation.steps(), .time = simulation.time()},
                     .stateHash = simulation.stateHash()};
    if (simulation.goal().exists()) result.outcome.success = simulation.goalReached();
    return result;
}

RunResult runScenario(const Scenario& scenario, Progress& progress) {
    Recorder recorder = recorderFor(scenario);
    RunResult result = runScenario(scenario, recorder, "1", progress);
    result.tracks = std::move(recorder).finish();
    return result;
}

} // namespace drover
