#include "core/base/time_left.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

namespace drover {

std::string TimeLeft::activityOf(const Progress& progress, Clock::time_point now) {
    std::string activity = progress.activity();
    const double fraction = progress.fraction();
    const bool isAnother = std::exchange(activity_, activity) != activity;
    if (std::exchange(last_, fraction) > fraction || isAnother) {
        began_ = now;
        first_ = fraction;
    }
    const double elapsed = std::chrono::duration<double>(now - began_).count();
    if (elapsed < 3 || fraction - first_ < 0.002) return activity;
    const double left = elapsed * (1 - fraction) / (fraction - first_);
    if (left < 85) return fmt::format("{}, about {} s left", activity, 5 * std::ceil(left / 5));
    if (left < 5400) return fmt::format("{}, about {} min left", activity, std::round(left / 60));
    return fmt::format("{}, about {:.1f} h left", activity, left / 3600);
}

} // namespace drover
