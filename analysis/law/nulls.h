#pragma once

#include "analysis/law/analysis.h"
#include "analysis/law/courses.h"

namespace drover {

/// For each sample, an angle as Sample::heading has it, or the mean of those that a null gives it. NaN leaves it out.
using SampleAngles = std::vector<Vec2>;

/// The samples' angles from the mean of the other animals in their frame.
SampleAngles anglesFromOthers(const Measurements& rows);

/// The slope of `observed` in the bins of the law, less that of `null`, if there is one.
Estimate slopeBeyond(const Analysis& analysis, const SampleAngles& observed, const SampleAngles& null = {});

/// The centre of a null that deals the `angles` anew within each of some `groups` of samples.
SampleAngles meansWithin(std::span<const Course> groups, const SampleAngles& angles);

/// The samples of each frame.
std::vector<Course> samplesByFrame(std::span<const Sample> samples);

/// The share of the variance of the samples' binned densities that lies within the `groups`.
double shareWithin(std::span<const Course> groups, const Analysis& analysis);
/// With less than this share, dealing angles anew within the groups changes no slope, and so tests nothing.
inline constexpr double leastShareWithin = 0.05;

} // namespace drover
