#include "tests/support/herds.h"

#include "analysis/compare/recording_faults.h"
#include "analysis/measure/selection.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/recording_list.h"
#include "core/sim/scenario_file.h"
#include "core/tracks/tracks_csv.h"
#include "tests/support/files.h"
#include "tests/support/seeds.h"

namespace drover::test {
namespace {

double densityByAllPairs(const std::vector<Vec2>& places, Vec2 from) {
    std::vector<double> squares(places.size());
    std::ranges::transform(places, squares.begin(), [from](Vec2 place) { return lengthSquared(place - from); });
    std::ranges::sort(squares);
    return 4 / (pi * squares[std::min<std::size_t>(5, squares.size() - 1)]); // squares[0] is the animal itself
}

} // namespace

Tracks plantedHerd(const Planted& planted) {
    TracksBuilder builder;
    for (int trial = 0; trial < planted.trials; ++trial) {
        Random random(movedSeed(static_cast<std::int64_t>(planted.seed)), static_cast<std::uint64_t>(trial), 0,
                      Purpose::placement);
        const SpreadCurve law{{planted.law.intercept, planted.law.slope + planted.trialEffect * random.normal()}, {}};
        const std::uint32_t clip = builder.clip(std::to_string(trial + 1), "1");
        std::vector<Vec2> places(static_cast<std::size_t>(planted.animals));
        for (Vec2& place : places) place = 0.3 * std::sqrt(planted.animals) * random.normalPair();
        for (std::size_t i = 0; i < places.size(); ++i) {
            const double sigma = toRadians(law.at(densityByAllPairs(places, places[i])));
            const std::uint32_t animal = builder.animal(std::to_string(i + 1), Role::sheep);
            double deviation = random.normal();
            for (int frame = 0; frame < planted.frames; ++frame) {
                deviation = planted.memory * deviation + std::sqrt(1 - square(planted.memory)) * random.normal();
                const Vec2 heading = direction(sigma * deviation);
                // Without a tremor, each animal would have one density, and ties would decide the bins.
                const Vec2 tremor = 1e-3 * random.normalPair();
                builder.add({clip, animal, 1.0 * frame, frame / 10.0, places[i] + tremor + Vec2{frame / 10.0, 0},
                             random.uniform(0.8, 1.2) * heading});
            }
        }
    }
    Tracks tracks = std::move(builder).build().tracks;
    tracks.simulated = true;
    return tracks;
}

Analysis analysisOf(const Tracks& tracks, const std::vector<Assignment>& assignments) {
    Study study;
    study.assign(assignments);
    Progress progress;
    return analyse(tracks, study.settings, progress);
}

Recording read(const std::filesystem::path& file, const std::vector<Assignment>& assignments) {
    return dataOf(studyOf({file}, assignments));
}

Study studyOf(const Files& sources, const std::vector<Assignment>& assignments, const Files& other) {
    Study study;
    Progress progress;
    openRecordings(study, sources, other, assignments, Tables::together, progress);
    return study;
}

Recording dataOf(const Study& study) {
    Progress progress;
    return *Evaluator(study).evaluate(readStage(), {progress});
}

Recording readText(std::string_view text, const std::vector<Assignment>& assignments) {
    const Scratch scratch;
    return read(scratch.write("table.csv", text), assignments);
}

std::string csvOf(const Tracks& tracks) {
    const Scratch scratch;
    Progress progress;
    writeTracks(tracks, scratch / "tracks.csv", progress);
    return contentsOf(scratch / "tracks.csv");
}

Scenario scenarioWith(const std::string& name, const std::vector<Assignment>& assignments) {
    Scenario scenario = loadScenario(name);
    scenario.assign(assignments);
    const std::int64_t seed = scenario.read<RunSettings>().seed;
    if (movedSeed(seed) != seed) scenario.set("run.seed", movedSeed(seed));
    return scenario;
}

RunResult runOf(const Scenario& scenario) {
    Progress progress;
    return runScenario(scenario, progress);
}

Recording knownFlock() {
    Scenario scenario = scenarioWith("pasture", {{"herd.count", 12.0},
                                                 {"herd.personal_space", 1.6},
                                                 {"herd.flee_speed", 1.7},
                                                 {"run.steps", 250.0},
                                                 {"field.boundary", "open"},
                                                 {"herd.start_heading", 45.0},
                                                 {"dogs.start", Pair{18, 19}},
                                                 {"dogs.strategy", "learned"},
                                                 {"law.input_intercept", 30.0},
                                                 {"law.input_slope", -6.0},
                                                 {"law.input_correlation_time", 0.3}});
    Recorder recorder = recorderFor(scenario);
    Progress progress;
    for (std::int64_t trial = 1; trial <= 20; ++trial) {
        scenario.set("run.seed", movedSeed(trial));
        runScenario(scenario, recorder, std::to_string(trial), progress);
    }
    return {std::move(recorder).finish(), "known"};
}

Recording filmedFlock() {
    const Tracks whole = runOf(scenarioWith("filmed-flock", {{"herd.count", 30.0},
                                                             {"herd.walk_speed", 0.1},
                                                             {"herd.huddling", 4.0},

                                                             {"dogs.count", 0.0},
                                                             {"goal.kind", "none"},
                                                             {"field.boundary", "open"},
                                                             {"run.steps", 450.0}}))
                             .tracks;
    Tracks tracks = framesWhere(whole, [](std::size_t frame) { return frame >= 300; });
    tracks.velocity.clear();
    spoilPositions(tracks, {.jitter = 0.03});
    return {std::move(tracks), "filmed"};
}

} // namespace drover::test
