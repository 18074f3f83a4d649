#include "analysis/measure/motion.h"

#include "core/base/parallel.h"

namespace drover {

std::vector<Vec2> velocitiesOf(const Tracks& tracks, const Estimator& estimator, Progress& progress) {
    if (usesOwnVelocities(tracks, estimator)) return tracks.velocity;
    std::vector<Vec2> velocities(tracks.position.size(), {missing, missing});
    const std::int64_t half = halfWindow(tracks, estimator);
    parallelFor(tracks.frames.size(), 64, [&](std::size_t begin, std::size_t end) {
        progress.check();
        for (const Frame& frame : std::span(tracks.frames).subspan(begin, end - begin)) {
            const Frame* before = tracks.findFrame(tracks.clips[frame.clip], frame.number - half);
            const Frame* after = tracks.findFrame(tracks.clips[frame.clip], frame.number + half);
            if (before == nullptr || after == nullptr) continue;
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                const auto from = tracks.followRow(frame, row, *before);
                const auto to = tracks.followRow(frame, row, *after);
                if (!from || !to) continue;
                velocities[row] = shortest(tracks.position[*to] - tracks.position[*from], tracks.period) /
                                  (after->time - before->time);
            }
        }
    });
    return velocities;
}

std::int64_t halfWindow(const Tracks& tracks, const Estimator& estimator) {
    const Cadence cadence = cadenceOf(tracks);
    const double frames = std::round(1e6 * estimator.window / (2 * cadence.interval)) / 1e6;
    return cadence.stride *
           (tracks.units.timeInFrames() ? 2 : static_cast<std::int64_t>(std::clamp(std::nearbyint(frames), 1.0, 1e3)));
}

} // namespace drover
