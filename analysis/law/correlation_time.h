#pragma once

#include "analysis/measure/samples.h"

namespace drover {

/// The first lag at which the Pearson correlation between an animal's angles, pooled over the animals within
/// clips, is under 1/e; the longest lag that can be measured if it never is. None without identities.
std::optional<double> correlationTimeOf(const Tracks& tracks, std::span<const Sample> samples, Progress& progress);

} // namespace drover
