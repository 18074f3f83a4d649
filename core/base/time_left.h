#pragma once

#include "core/base/progress.h"

#include <chrono>

namespace drover {

/// Watches some work, and judges from its pace so far how long its present activity will still take.
class TimeLeft {
public:
    using Clock = std::chrono::steady_clock;

    /// The activity, with ", about 3 min left" once that can be told.
    std::string activityOf(const Progress& progress, Clock::time_point now = Clock::now());

private:
    std::string activity_;
    Clock::time_point began_;
    double first_ = 0; ///< fractions
    double last_ = 0;
};

} // namespace drover
