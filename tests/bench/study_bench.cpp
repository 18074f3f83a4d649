#include "analysis/import/read_recording.h"
#include "core/base/parallel.h"
#include "tests/bench/peers.h"
#include "tests/bench/process_cost.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"

namespace drover::test {
namespace {

/// Ten million rows, against Polars only reading them, and against one million and thirty.
void bigRecording(benchmark::State& state) {
    const Scratch scratch;
    const std::string file = scratch / "big.csv";
    // The best of three turns, with the baseline's in between, since a shared machine's speed drifts.
    const auto analyzed = [&](const char* frames, const std::function<void()>& beforeTurn) {
        askPeer("big_recording.py", {"write", file, frames});
        Cost least{.seconds = infinity};
        for (int turn = 0; turn < 3; ++turn) {
            beforeTurn();
            const Cost cost = costOf({droverProgram().toStdString(), "analyze", file, "--out", scratch / "out"});
            if (cost.seconds < least.seconds) least = cost;
        }
        return least;
    };
    if (qEnvironmentVariableIsEmpty("DROVER_PEER_PYTHON"))
        state.SkipWithError("skipped: there is no Python with Polars");
    figures(state, [&] {
        const double large = analyzed("60000", [] {}).seconds;
        double polars = infinity;
        const Cost whole =
            analyzed("20000", [&] { polars = std::min(polars, askPeer("big_recording.py", {"read", file})); });
        const double tables = secondsFor([&] { secondsOf({"analyze", file}); });
        Progress progress;
        const double reading = secondsFor([&] { benchmark::DoNotOptimize(readRecording({file}, {}, progress)); });
        state.counters = {{"polars_s", polars},
                          {"analyze_s", whole.seconds},
                          {"ratio", whole.seconds / polars},
                          {"without_figures", tables / polars},
                          {"MiB", whole.mebibytes},
                          {"reading_ratio", reading / polars},
                          {"three_times_the_rows", large / whole.seconds}};
    });
}
BENCHMARK(bigRecording)->Apply(once);

/// Against the same program with the libraries of footage, which only a job that needs them loads.
void startUp(benchmark::State& state) {
    const auto loading = [](const std::string& libraries) {
        return [=] { costOf({"env", "LD_PRELOAD=" + libraries, droverProgram().toStdString(), "--version"}); };
    };
    compareWith(state, loading(""), loading("libopencv_videoio.so"));
}
BENCHMARK(startUp)->Apply(once);

/// The ratio is to the three minutes that it may take.
void calibrateSheep(benchmark::State& state) {
    if (!exists(sheepFile())) state.SkipWithError("skipped: the sheep recording is not here");
    const Scratch scratch;
    figures(state, [&] {
        state.counters["ratio"] = costOf({droverProgram().toStdString(), "calibrate", sheepFile(), "--hold-out", "2,5",
                                          "--out", scratch / "out"})
                                      .seconds /
                                  180;
    });
}
BENCHMARK(calibrateSheep)->Apply(once);

/// The ratio is to the 90 seconds that it may take, with its judging.
void learnSheep(benchmark::State& state) {
    if (!exists(sheepFile())) state.SkipWithError("skipped: the sheep recording is not here");
    figures(state, [&] { state.counters["ratio"] = secondsOf({"learn", sheepFile()}) / 90; });
}
BENCHMARK(learnSheep)->Apply(once);

/// Beside what the machine's two cores give two programs that share nothing.
void sweepOnTwoThreads(benchmark::State& state) {
    const auto sweep = [](const char* threads) {
        const Scratch scratch;
        costOf({droverProgram().toStdString(), "sweep", "strategies", "--set", "sweep.replicates=8", "--figures",
                "none", "--threads", threads, "--out", scratch / "out"});
    };
    figures(state, [&] {
        const double one = secondsFor([&] { sweep("1"); }, 2);
        state.counters["times_as_fast"] = one / secondsFor([&] { sweep("2"); }, 2);
        state.counters["machine"] = 2 * one / secondsFor([&] { forEachTask(2, [&](std::size_t) { sweep("1"); }); }, 1);
    });
}
BENCHMARK(sweepOnTwoThreads)->Apply(once);

} // namespace

} // namespace drover::test
