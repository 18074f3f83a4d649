#pragma once

#include "analysis/law/analysis.h"
#include "analysis/law/courses.h"

namespace drover {

/// For each sample, an angle as Sample::heading has it, or the mean of those that a null gives it. NaN leaves it out.
using SampleAngles = std::vector<Vec2>;

/// The samples' angles from the mean of the other animals in their frame.
SampleAngles anglesFromOthers(const Measurements& rows);

/// The slope of `observed` in the bins of the law, less that of `null`, if there is one. The interval is the
/// jackknife's of that difference.
Estimate slopeBeyond(const Analysis& analysis, const SampleAngles& observed, const SampleAngles& null = {});

/// The expected heading of each sample when the `angles` are permuted within each of some `groups`: its group's mean.
SampleAngles meansWithin(std::span<const SampleIndices> groups, const SampleAngles& angles);

/// The samples of each frame.
std::vector<SampleIndices> samplesByFrame(std::span<const Sample> samples);

/// 1 − η²: the within-group sum of squares of the samples' binned densities, over their total sum of squares.
double shareWithin(std::span<const SampleIndices> groups, const Analysis& analysis);
/// Permuting angles within the groups removes only about that share of a true slope, so with less than this it tests
/// next to nothing. The value is a judgement.
inline constexpr double leastShareWithin = 0.05;

} // namespace drover
