#pragma once

#include "analysis/measure/samples.h"

namespace drover {

/// Some samples that belong together, such as those of one animal or of one picture.
using SampleIndices = std::vector<std::uint32_t>;

/// Each animal's samples in each clip, in the order of time. Samples without an id belong to none.
std::vector<SampleIndices> coursesOf(const Tracks& tracks, std::span<const Sample> samples);

} // namespace drover
