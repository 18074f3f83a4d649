#include "analysis/video/frozen_frames.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

// A codec shifts even a repeated picture a little: by this share of the step before it, and by so many body lengths.
constexpr double stillShare = 0.15;
constexpr double stillStep = 0.01;

/// How far the usual animal of one frame is from the nearest of the next, in the picture and in body lengths.
double stepBetween(std::span<const Detection> before, std::span<const Detection> after) {
    return quantile(
        before.first(std::min<std::size_t>(before.size(), 25)),
        [&](const Detection& one) {
            double nearest = infinity;
            for (const Detection& other : after) nearest = std::min(nearest, lengthSquared(other.pixel - one.pixel));
            return std::sqrt(nearest) / one.body.length;
        },
        0.5);
}

} // namespace

void dropFrozenFrames(Tracking& tracking) {
    std::vector<std::span<const Detection>> frames;
    std::vector<double> steps; // into each of those
    for (auto first = tracking.detections.begin(); first != tracking.detections.end();
         first += std::ssize(frames.back())) {
        const std::span<const Detection> now(
            first, std::ranges::upper_bound(tracking.detections, first->frame, {}, &Detection::frame));
        steps.push_back(frames.empty() ? missing : stepBetween(frames.back(), now));
        frames.push_back(now);
    }
    std::vector<Range> repeats;
    std::vector<std::string> names;
    for (std::size_t f = 1; f < frames.size(); ++f) {
        std::size_t end = f + 1;
        while (end < frames.size() && steps[f] > stillStep && steps[end] < std::min(stillStep, stillShare * steps[f]))
            ++end;
        if (end == frames.size() || end < f + 3 || steps[end] < std::min(2 * steps[f], 0.3)) continue;
        repeats.push_back({static_cast<double>(frames[f + 1][0].frame), static_cast<double>(frames[end - 1][0].frame)});
        if (names.size() < 5) names.push_back(fmt::format("{} to {}", frames[f][0].frame, frames[end - 1][0].frame));
        f = end - 1;
    }
    if (repeats.empty()) return;
    tracking.warnings.push_back(
        {"frames_frozen",
         fmt::format("The video is frozen in frames {}{}. The repeats of a picture were left out.", joined(names),
                     repeats.size() > names.size() ? ", and in " + counted(repeats.size() - names.size(), "later place")
                                                   : "")});
    std::size_t kept = 0;
    for (std::size_t d = 0; d < tracking.detections.size(); ++d) {
        const auto frame = static_cast<double>(tracking.detections[d].frame);
        if (const auto next = std::ranges::lower_bound(repeats, frame, {}, &Range::high);
            next != repeats.end() && next->contains(frame))
            continue;
        tracking.detections[kept] = tracking.detections[d];
        tracking.recognised[kept++] = tracking.recognised[d];
    }
    tracking.detections.resize(kept);
    tracking.recognised.resize(kept);
}

} // namespace drover
