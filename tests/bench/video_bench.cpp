#include "analysis/video/frames.h"
#include "analysis/video/track_video.h"
#include "analysis/video/tracks_on_ground.h"
#include "tests/bench/process_cost.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/program.h"

namespace drover::test {

namespace {

/// Half a minute of 1080p at 30 frames a second from a moving camera, against only decoding it. The arguments are the
/// animals, and their length in pixels.
void trackFootage(benchmark::State& state, const VideoSettings& settings) {
    const Scratch scratch;
    const std::filesystem::path clip = scratch / "flight.mp4";
    film(briskFlock(static_cast<int>(state.range(0)), 900),
         {.size = {1920, 1080}, .pixelsPerMetre = static_cast<double>(state.range(1)) / Filming().bodyLength}, clip);
    const auto track = [&] {
        Progress progress;
        const Tracking tracking = trackVideo({clip}, settings, {}, progress);
        benchmark::DoNotOptimize(tracksOnGround(tracking, {{clip}}));
        state.counters["every"] = static_cast<double>(tracking.every);
    };
    compareWith(state, track, [&] {
        Frames frames({clip});
        for (VideoFrame frame; frames.next(frame);) benchmark::DoNotOptimize(frame.image.data);
    });
}
BENCHMARK_CAPTURE(trackFootage, asChosen, {})->Args({200, 24})->Args({60, 40})->Apply(once);
BENCHMARK_CAPTURE(trackFootage, byContrast, {.method = Method::contrast})->Args({200, 24})->Apply(once);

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
