#include "analysis/video/frames.h"
#include "analysis/video/track_video.h"
#include "tests/bench/timing.h"
#include "tests/support/files.h"
#include "tests/support/film.h"

namespace drover::test {

namespace {

/// 1080p footage of 200 animals from a moving camera, against only decoding it.
void trackFootage(benchmark::State& state) {
    const Scratch scratch;
    const std::filesystem::path clip = scratch / "flight.mp4";
    film(flockToFilm(200, static_cast<int>(state.range(0))), {.size = {1920, 1080}, .pixelsPerMetre = 26}, clip);
    const auto track = [&] {
        Progress progress;
        benchmark::DoNotOptimize(trackVideo(clip, {}, {}, progress));
    };
    compareWith(state, track, [&] {
        Frames frames(clip, {});
        for (VideoFrame frame; frames.next(frame);) benchmark::DoNotOptimize(frame.image.data);
    });
}
BENCHMARK(trackFootage)->Arg(300)->Apply(once);

} // namespace

} // namespace drover::test
