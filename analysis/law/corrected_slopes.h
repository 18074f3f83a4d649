#pragma once

#include "analysis/law/analysis.h"
#include "analysis/law/courses.h"

namespace drover {

// The slope of an analysis that has a law, with one fault of tracking taken out. NaN if too little is left.

/// Takes the nugget of the headings' variogram from each bin's circular variance, −2 ln R. Jitter is new in each frame,
/// while a real turn takes time, so the nugget is −ln(mean cosine between an animal's headings), extrapolated from two
/// lags to a lag of zero. For velocities that are differences of positions.
Estimate slopeWithoutJitter(const Tracks& tracks, const Analysis& analysis, std::span<const SampleIndices> courses);

/// Without the velocities that span a kink far sharper than those of lone animals, whose ids cannot swap.
Estimate slopeWithoutSwaps(const Tracks& tracks, const Analysis& analysis, std::span<const SampleIndices> courses);

/// π r² ρ, where r reaches the sample's nearest neighbour and ρ is its density. In a Poisson pattern it is under a
/// small x with a chance of about x. NaN if the file gives its own densities.
double scaledNeighbourArea(const Tracks& tracks, const Analysis& analysis, const Sample& sample);

/// Without the samples whose nearest neighbour is very close for their density.
Estimate slopeWithoutDoubles(const Tracks& tracks, const Analysis& analysis);

/// With a jackknife over the `courses`, and not over trials or times. Many courses are pooled into 40 units.
Estimate slopeOverAnimals(const Analysis& analysis, std::span<const SampleIndices> courses);

} // namespace drover
