#include "core/tracks/rounded_times.h"

#include "core/base/statistics.h"

#include <algorithm>
#include <cmath>

namespace drover {

namespace {

/// The largest power of ten, from 1 s to 0.1 ms, of which every time is a multiple.
std::optional<double> tickOf(std::span<const Frame> frames) {
    for (const double tick : {1.0, 0.1, 0.01, 0.001, 0.0001})
        if (std::ranges::all_of(frames, [&](const Frame& frame) {
                return std::abs(std::remainder(frame.time - frames[0].time, tick)) < 1e-6;
            }))
            return tick;
    return std::nullopt;
}

/// Each frame's distance from the first, counted from the times alone. Empty if rounding cannot be told from lost
/// frames.
std::vector<double> countedFromTimes(std::span<const Frame> frames, double tick) {
    std::vector<double> steps(frames.size() - 1);
    for (std::size_t f = 0; f < steps.size(); ++f) steps[f] = frames[f + 1].time - frames[f].time;
    const double longestWhole = lowerMedian(steps) + 1.5 * tick;
    const double usual =
        momentsOf(valuesOf(steps, [&](double step) { return step < longestWhole ? step : missing; })).mean;
    if (tick == 1 || usual < 1.3 * tick) return {};
    std::vector<double> counts{0};
    for (const double step : steps) counts.push_back(counts.back() + std::max(1.0, std::round(step / usual)));
    return counts;
}

bool evenOut(std::span<Frame> frames, bool numbered) {
    constexpr std::size_t fewestFrames = 10;
    const std::optional<double> tick = frames.size() < fewestFrames ? std::nullopt : tickOf(frames);
    const double start = frames[0].time;
    if (!tick || frames.back().time - start < 10 * *tick) return false;
    const std::vector<double> counts =
        numbered
            ? valuesOf(frames, [&](const Frame& frame) { return static_cast<double>(frame.number - frames[0].number); })
            : countedFromTimes(frames, *tick);
    if (counts.empty()) return false;
    const auto scatterAt = [&](double interval) {
        Range misses = Range::none();
        for (std::size_t f = 0; f < frames.size(); ++f) misses.include(frames[f].time - start - interval * counts[f]);
        return misses.size();
    };
    const double overall = (frames.back().time - start) / counts.back();
    if (scatterAt(overall) < 1e-5 || *tick < 0.002 * overall) return false;
    // A camera's own rate, such as 30 or 29.97, is taken if the times allow it.
    const double rate = std::round(1 / overall);
    for (const double interval : {1 / rate, 1.001 / rate, overall}) {
        if (!std::isfinite(interval) || scatterAt(interval) > (interval == overall ? 1.6 : 1.001) * *tick) continue;
        for (std::size_t f = 0; f < frames.size(); ++f) frames[f].time = start + interval * counts[f];
        return true;
    }
    return false;
}

} // namespace

bool evenOutRoundedTimes(Tracks& tracks, bool framesAreNumbered) {
    bool changed = false;
    for (const Clip& clip : tracks.clips)
        changed = evenOut(std::span(tracks.frames).subspan(clip.firstFrame, clip.endFrame - clip.firstFrame),
                          framesAreNumbered) ||
                  changed;
    return changed;
}

} // namespace drover
