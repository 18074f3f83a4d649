#include "analysis/video/frames.h"
#include "analysis/video/track_video.h"
#include "tests/bench/process_cost.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/program.h"

namespace drover::test {

namespace {

/// 1080p footage of 200 animals from a moving camera, against only decoding it.
void trackFootage(benchmark::State& state, Method method) {
    const Scratch scratch;
    const std::filesystem::path clip = scratch / "flight.mp4";
    film(flockToFilm(200, static_cast<int>(state.range(0))), {.size = {1920, 1080}, .pixelsPerMetre = 26}, clip);
    const auto track = [&] {
        Progress progress;
        benchmark::DoNotOptimize(trackVideo({clip}, {.method = method}, {}, progress));
    };
    compareWith(state, track, [&] {
        Frames frames({clip});
        for (VideoFrame frame; frames.next(frame);) benchmark::DoNotOptimize(frame.image.data);
    });
}
BENCHMARK_CAPTURE(trackFootage, asChosen, Method::detect)->Arg(300)->Apply(once);
BENCHMARK_CAPTURE(trackFootage, byContrast, Method::contrast)->Arg(300)->Apply(once);

/// The frames a second of the network, on 1080p in which a sheep is 40 px long, against only decoding them.
void networkDetection(benchmark::State& state) {
    const Scratch scratch;
    const std::filesystem::path clip = scratch / "flight.mp4";
    const auto count = static_cast<int>(state.range(0));
    film(flockToFilm(60, count), {.size = {1920, 1080}, .pixelsPerMetre = 40 / Filming().bodyLength}, clip);
    const auto track = [&] {
        Progress progress;
        const auto start = std::chrono::steady_clock::now();
        benchmark::DoNotOptimize(trackVideo({clip}, {.method = Method::network}, {}, progress));
        state.counters["fps"] = count / std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    compareWith(state, track, [&] {
        Frames frames({clip});
        for (VideoFrame frame; frames.next(frame);) benchmark::DoNotOptimize(frame.image.data);
    });
}
BENCHMARK(networkDetection)->Arg(100)->Apply(once);

/// The peak memory of tracking a clip, against that of tracking its first quarter.
void trackingMemory(benchmark::State& state) {
    const Scratch scratch;
    film(flockToFilm(60, 800), {}, scratch / "flight.mp4");
    const auto peakUntil = [&](const char* end) {
        return costOf(
            {droverProgram().toStdString(), "track", scratch / "flight.mp4", "--set", end, "--out", scratch / "out"});
    };
    while (state.KeepRunning()) {
        const Cost whole = peakUntil("video.to=80");
        state.SetIterationTime(whole.seconds);
        state.counters["MiB"] = whole.mebibytes;
        state.counters["ratio"] = whole.mebibytes / peakUntil("video.to=20").mebibytes;
    }
}
BENCHMARK(trackingMemory)->Apply(once);

} // namespace

} // namespace drover::test
