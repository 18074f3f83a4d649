#include "core/sim/run.h"

#include "core/base/text.h"
#include "core/tracks/tracks_csv.h"

#include <fmt/format.h>

#include <utility>

namespace drover {

Outcome Outcome::of(const Simulation& simulation, const FailureWatch& watch) {
    Outcome outcome{.steps = simulation.steps(), .time = simulation.time()};
    if (simulation.goal().exists()) outcome.success = simulation.goalReached();
    if (outcome.success == false) outcome.failure = watch.cause();
    return outcome;
}

Recorder recorderFor(const Scenario& scenario) {
    return {scenario.traits(), Field(readSettings<FieldSettings>(scenario.complete())).period(), scenario.units()};
}

namespace {

void beginRun(Recorder& recorder, const Scenario& scenario, std::string_view trial) {
    recorder.beginClip(trial, "1", numberedIds(static_cast<std::size_t>(scenario.read<HerdSettings>().count)),
                       numberedIds(static_cast<std::size_t>(scenario.read<DogSettings>().count), "dog"));
}

double mostRowsOf(const Scenario& scenario) {
    const auto run = readSettings<RunSettings>(scenario.complete());
    if (run.recordEvery == 0) return 0;
    return std::floor(static_cast<double>(scenario.mostSteps()) / static_cast<double>(*run.recordEvery)) *
           (scenario.read<HerdSettings>().count + scenario.read<DogSettings>().count);
}

RunResult runWatched(const Scenario& scenario, const std::function<void(const Snapshot&)>& record, Progress& progress) {
    const auto run = readSettings<RunSettings>(scenario.complete());
    Simulation simulation(scenario);
    const std::int64_t most = scenario.mostSteps();
    FailureWatch watch(most);
    for (;; simulation.step()) {
        progress.advance(static_cast<std::size_t>(simulation.steps()), static_cast<std::size_t>(most));
        if (run.recordEvery > 0 && simulation.steps() % *run.recordEvery == 0) record(simulation.snapshot());
        watch.observe(simulation);
        if (simulation.steps() >= most || simulation.goalReached()) break;
    }
    return {.outcome = Outcome::of(simulation, watch), .stateHash = simulation.stateHash()};
}

RunResult runStreamed(const Scenario& scenario, Recorder& kept, double rowsKept, SafeFile& out, Progress& progress) {
    const auto keepEvery = static_cast<std::size_t>(std::ceil(mostRowsOf(scenario) / rowsKept));

    beginRun(kept, scenario, "1");
    const Recorder empty = kept;
    Recorder piece = empty;
    std::size_t frames = 0;
    std::size_t rowsInPiece = 0;
    bool first = true;
    const auto flush = [&] {
        Progress unwatched;
        appendTracks(std::exchange(piece, empty).finish(), std::exchange(first, false), out, unwatched);
        rowsInPiece = 0;
    };
    const auto record = [&](const Snapshot& moment) {
        if (frames++ % keepEvery == 0) kept.add(moment);
        piece.add(moment);
        rowsInPiece += moment.herd.size() + moment.dogs.size();
        if (static_cast<double>(rowsInPiece) > rowsKept / 10) flush();
    };
    RunResult result = runWatched(scenario, record, progress);
    flush();

    result.streamed = true;
    return result;
}

} // namespace

RunResult runScenario(const Scenario& scenario, Recorder& recorder, std::string_view trial, Progress& progress) {
    if (mostRowsOf(scenario) > mostRecordedRows)
        throw UsageError(fmt::format(
            "This run would keep more than the limit of {} rows in memory. Raise run.record_every, or set it to 0.",
            withCommas(static_cast<std::size_t>(mostRecordedRows))));
    if (scenario.read<RunSettings>().recordEvery != 0) beginRun(recorder, scenario, trial);
    return runWatched(scenario, [&](const Snapshot& moment) { recorder.add(moment); }, progress);
}

RunResult runScenario(const Scenario& scenario, Progress& progress, const Streaming& streaming) {
    constexpr double mostStreamedRows = 1e10; // some 600 GB
    Recorder recorder = recorderFor(scenario);
    const double rows = mostRowsOf(scenario);
    if (rows > mostStreamedRows)
        throw UsageError("This run would record more than the limit of 10,000,000,000 rows. Raise run.record_every, or "
                         "set it to 0.");
    RunResult result;
    if (streaming.write && rows > streaming.rowsKept)
        streaming.write(
            [&](SafeFile& out) { result = runStreamed(scenario, recorder, streaming.rowsKept, out, progress); });
    else
        result = runScenario(scenario, recorder, "1", progress);
    result.tracks = std::move(recorder).finish();
    return result;
}

} // namespace drover
