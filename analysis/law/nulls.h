#pragma once

#include "analysis/law/analysis.h"
#include "analysis/law/courses.h"

namespace drover {

/// For each sample, an angle as Sample::heading has it, or the mean of those that a null gives it. NaN leaves it out.
using SampleAngles = std::vector<Vec2>;

/// The samples' angles from the mean of a `pointing`, which is by row, in their frame; perhaps of the others only.
SampleAngles anglesFrom(const Tracks& tracks, const Analysis& analysis, std::span<const Vec2> pointing,
                        bool fromOthers);

/// The slope of `observed` in the bins of the law, less that of `null`, if there is one.
Estimate slopeBeyond(const Analysis& analysis, const SampleAngles& observed, const SampleAngles& null = {});

/// The samples of each frame.
std::vector<Course> samplesByFrame(std::span<const Sample> samples);

/// The share of the variance of the samples' binned densities that lies within the `groups`.
double shareWithin(std::span<const Course> groups, const Analysis& analysis);
/// With less than this share, dealing angles anew within the groups changes no slope, and so tests nothing.
inline constexpr double leastShareWithin = 0.05;

} // namespace drover
