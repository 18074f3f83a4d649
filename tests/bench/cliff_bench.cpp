// Awkward inputs against ordinary ones, and ten times the work against the usual.
#include "analysis/law/guards.h"
#include "analysis/video/track_video.h"
#include "core/sim/simulation.h"
#include "tests/bench/process_cost.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/ruled_herd.h"
#include "tests/support/wood.h"

#include <fmt/format.h>

namespace drover::test {
namespace {

/// Setting up and 500 steps among 380 small trees, against 4.
void smallTrees(benchmark::State& state) {
    const auto among = [](int trees) {
        return [scenario = driveThroughWood(trees)] {
            Simulation simulation(scenario);
            for (int step = 0; step < 500; ++step) simulation.step();
        };
    };
    compareWith(state, among(380), among(4));
}
BENCHMARK(smallTrees)->Apply(once);

/// Setting up and 500 steps of a drive within a wavy outline of so many points, against one of 40.
void longOutline(benchmark::State& state) {
    const auto within = [](std::int64_t points) {
        std::vector<double> corners;
        for (std::int64_t p = 0; p < points; ++p) {
            const double angle = twoPi * static_cast<double>(p) / static_cast<double>(points);
            const Vec2 corner = Vec2{45, 36} + (35 + 0.3 * std::sin(70 * angle)) * direction(angle);
            corners.insert(corners.end(), {corner.x, corner.y});
        }
        return [scenario = scenarioWith("pasture", {{"field.arena", Rows{corners}}})] {
            Simulation simulation(scenario);
            for (int step = 0; step < 500; ++step) simulation.step();
        };
    };
    compareWith(state, within(state.range(0)), within(40));
}
BENCHMARK(longOutline)->Arg(400)->Arg(2000)->Arg(20'000)->Apply(once);

enum class Arrangement : std::uint8_t { spread, halfOnOnePoint, alongTheWay, acrossTheWay };

/// Twenty frames of a herd that walks east, with 4 m² for each animal if it is spread.
std::string tableOf(std::size_t animals, Arrangement arrangement) {
    const double side = 2 * std::sqrt(static_cast<double>(animals));
    std::string table = "t,id,x,y,length_unit\n";
    for (std::uint32_t id = 0; id < animals; ++id) {
        Random random(1, 0, id, Purpose::placement);
        const Vec2 start{random.uniform(0, side), random.uniform(0, side)};
        const Vec2 velocity = Vec2{1, 0} + 0.3 * random.normalPair();
        for (int frame = 0; frame < 20; ++frame) {
            const double time = frame / 10.0;
            Vec2 at = start + time * velocity;
            if (arrangement == Arrangement::halfOnOnePoint && id % 2 == 0) at = {5.5, 7.25};
            if (arrangement == Arrangement::alongTheWay) at.y = 3;
            if (arrangement == Arrangement::acrossTheWay) at.x = time;
            table += fmt::format("{},{},{:.3f},{:.3f},m\n", time, id, at.x, at.y);
        }
    }
    return table;
}

/// A whole command on a pile and on two lines, against a spread herd.
void pilesAndLines(benchmark::State& state, std::size_t animals, const std::vector<std::string>& command) {
    const Scratch scratch;
    const auto secondsOn = [&](Arrangement arrangement) {
        std::vector<std::string> words = command;
        words.push_back(scratch.write("herd.csv", tableOf(animals, arrangement)));
        return secondsFor([&] { secondsOf(words); }, 2);
    };
    figures(state, [&] {
        const double spread = secondsOn(Arrangement::spread);
        state.counters = {{"spread_s", spread},
                          {"pile", secondsOn(Arrangement::halfOnOnePoint) / spread},
                          {"line_along", secondsOn(Arrangement::alongTheWay) / spread},
                          {"line_across", secondsOn(Arrangement::acrossTheWay) / spread}};
    });
}
BENCHMARK_CAPTURE(pilesAndLines, analyze, 16'000, {"analyze"})->Apply(once);
BENCHMARK_CAPTURE(pilesAndLines, like, 1000, {"simulate", "pasture", "--like"})->Apply(once);

/// How many times the usual size a job is.
struct Times {
    int duration = 1;
    int animals = 1;
};

/// `seconds(Times)` for ten times the duration, and for ten times the animals. Each has ten times the rows.
void tenTimes(benchmark::State& state, double (*seconds)(Times)) {
    figures(state, [&] {
        const double usual = seconds({});
        state.counters = {{"usual_s", usual},
                          {"duration", seconds({.duration = 10}) / usual},
                          {"animals", seconds({.animals = 10}) / usual}};
    });
}

/// The usual size is that of the public sheep: about 100,000 rows of a dozen animals.
double onARuledHerd(Times times, std::vector<std::string> words) {
    const Scratch scratch;
    const RuledHerd herd{.intervals = 210 * times.duration, .animals = 12 * times.animals};
    words.push_back(scratch.write("herd.csv", csvOf(herd.tracks())));
    return secondsOf(words);
}

double secondsToLearn(Times times) {
    return onARuledHerd(times, {"learn", "--hold-out", "2,5"});
}

double secondsToCalibrate(Times times) {
    return onARuledHerd(times, {"calibrate", "--hold-out", "2,5", "--set", "calibrate.evaluations=100", "--set",
                                "calibrate.replicates=3"});
}

/// The dogs are too slow to end any run early.
double secondsToOptimise(Times times) {
    return secondsOf({"optimise", "farm", "--set", "optimise.runs=20", "--set", "optimise.most_dogs=1", "--set",
                      "dogs.top_speed=0.1", "--set", fmt::format("run.steps={}", 200 * times.duration), "--set",
                      fmt::format("herd.count={}", 30 * times.animals)});
}

double secondsToDetect(Times times) {
    const Scratch scratch;
    film(flockToFilm(20 * times.animals, 20 * times.duration), {.size = {1280, 960}}, scratch / "flight.mp4");
    Progress progress;
    return secondsFor([&] { trackVideo({scratch / "flight.mp4"}, {.method = Method::network}, {}, progress); }, 1);
}

double secondsToGuard(Times times) {
    const Tracks tracks = plantedHerd({.law = {45, -8}, .frames = 300 * times.duration, .animals = 40 * times.animals});
    Analysis analysis = analysisOf(tracks);
    Progress progress;
    const double seconds = secondsFor([&] { guardLaw(tracks, analysis, false, progress); }, 2);
    return analysis.guards.empty() ? missing : seconds;
}

/// All of `analyze`: its checks, the states, the smooth maps and the figures.
double secondsToAnalyse(Times times, std::uint32_t recordings) {
    const Scratch scratch;
    std::vector<std::string> words{droverProgram().toStdString(), "analyze", "--out", scratch / "out"};
    for (std::uint32_t r = 0; r < recordings; ++r) {
        const Tracks tracks =
            plantedHerd({.law = {45.0 + r, -8}, .frames = 300 * times.duration, .animals = 40 * times.animals});
        words.push_back(scratch.write(fmt::format("herd{}.csv", r), csvOf(tracks)));
    }
    return costOf(words).seconds;
}

void tenRecordings(benchmark::State& state) {
    figures(state, [&] { state.counters["ratio"] = secondsToAnalyse({}, 10) / secondsToAnalyse({}, 1); });
}
BENCHMARK(tenRecordings)->Apply(once);

/// The fit of a flock to pictures, with its judging.
double secondsToFitAFlock(Times times) {
    const Scratch scratch;
    const Tracks tracks = plantedHerd({.law = {45, -8}, .frames = 30 * times.duration, .animals = 30 * times.animals});
    return secondsOf({"fit", scratch.write("herd.csv", csvOf(tracks)), "--method", "flock"});
}

BENCHMARK_CAPTURE(tenTimes, analyze, [](Times times) { return secondsToAnalyse(times, 1); })->Apply(once);
BENCHMARK_CAPTURE(tenTimes, flock, secondsToFitAFlock)->Apply(once);
BENCHMARK_CAPTURE(tenTimes, learn, secondsToLearn)->Apply(once);
BENCHMARK_CAPTURE(tenTimes, calibrate, secondsToCalibrate)->Apply(once);
BENCHMARK_CAPTURE(tenTimes, optimise, secondsToOptimise)->Apply(once);
BENCHMARK_CAPTURE(tenTimes, detector, secondsToDetect)->Apply(once);
BENCHMARK_CAPTURE(tenTimes, guards, secondsToGuard)->Apply(once);

} // namespace
} // namespace drover::test
