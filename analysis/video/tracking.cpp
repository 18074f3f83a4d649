#include "analysis/video/tracking.h"

#include <algorithm>

namespace drover {

bool Tracking::isWhole() const {
    const std::int64_t first = camera.firstFrame;
    return first >= 0 && first < INT32_MAX && !camera.times.empty() && camera.toFirst.size() == camera.times.size() &&
           (flow.empty() ? recognised.size() : flow.size()) == detections.size() && every > 0 &&
           std::ranges::all_of(recognised, [&](const Recognised& one) { return one.piece < recognised.size(); }) &&
           std::ranges::is_sorted(detections, {}, &Detection::frame) &&
           std::ranges::all_of(detections, [&](const Detection& one) {
               return one.frame >= first + (flow.empty() ? 0 : 1) && one.frame < first + std::ssize(camera.times);
           });
}

} // namespace drover
