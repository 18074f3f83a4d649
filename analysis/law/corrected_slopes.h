#pragma once

#include "analysis/law/analysis.h"
#include "analysis/law/courses.h"

namespace drover {

// The slope of an analysis that has a law, with one fault of tracking taken out. NaN if too little is left.

/// Jitter turns an animal's headings in neighbouring frames independently, while a real turn takes time. So the part
/// of their difference that does not shrink with the lag is jitter, and it is taken from each bin's variance.
/// For velocities that are differences of positions.
Estimate slopeWithoutJitter(const Tracks& tracks, const Analysis& analysis, std::span<const Course> courses);

/// Without the velocities that span a kink far sharper than those of lone animals, whose ids cannot swap.
Estimate slopeWithoutSwaps(const Tracks& tracks, const Analysis& analysis, std::span<const Course> courses);

/// The circle out to a sample's nearest neighbour, as a share of the area for each animal there. Among points at
/// random, a small value is about its own chance. NaN if the file gives its own densities.
double roomOf(const Tracks& tracks, const Analysis& analysis, const Sample& sample);

Estimate slopeWithoutDoubles(const Tracks& tracks, const Analysis& analysis);

/// With an interval that leaves out animals, and not trials or times.
Estimate slopeOverAnimals(const Analysis& analysis, std::span<const Course> courses);

} // namespace drover
