#pragma once

#include "analysis/clean/paths.h"
#include "analysis/recording/recording.h"

#include <optional>
#include <span>
#include <vector>

namespace drover {

/// Rows that lie far from the observations on both sides of them, which lie near each other: at 25 times the speed that
/// nine steps in ten keep under. In rising order.
std::vector<std::uint32_t> loneFixesOf(const Tracks& tracks, std::span<const Step> steps);

/// The animals' own median interval, if they were each logged by their own clock and so seldom share a frame.
std::optional<double> ownClocksInterval(const Tracks& tracks, std::span<const Step> steps);

/// Gaps of over one and a half usual intervals, and jumps at over five times the speed that nine steps in ten keep
/// under.
std::vector<Flag> flagsOf(const Tracks& tracks, std::span<const Step> steps);

} // namespace drover
