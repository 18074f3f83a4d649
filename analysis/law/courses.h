#pragma once

#include "analysis/measure/samples.h"

namespace drover {

/// The indices of one animal's samples in one clip, in the order of time.
using Course = std::vector<std::uint32_t>;

/// Samples without an id belong to none.
std::vector<Course> coursesOf(const Tracks& tracks, std::span<const Sample> samples);

} // namespace drover
