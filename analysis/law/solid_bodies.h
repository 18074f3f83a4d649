#pragma once

#include "analysis/law/nulls.h"

namespace drover {

/// Each sample's expected heading under a constrained permutation null, by Markov chain Monte Carlo. The animals of a
/// picture keep their places and sizes, and trade their axes at random, but may overlap no more in all than they really
/// do. Of many pictures, an even sample is taken. Empty if the bodies have no lengths.
SampleAngles headingsOfSolidBodies(const Tracks& tracks, const Analysis& analysis, const SampleAngles& observed,
                                   Progress& progress);

} // namespace drover
