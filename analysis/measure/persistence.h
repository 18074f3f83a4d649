#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// The mean cosine between an animal's way over `frames` frames and its way over the next as many. It is near 1 for an
/// animal that travels, and −0.4 for one that stands while its measured position shakes. NaN with too few ways.
double persistenceOver(const Tracks& tracks, std::size_t frames);

/// The mean cosine of twice the angle by which a body's axis turns in `frames` frames. NaN with too few axes.
double axisPersistenceOver(const Tracks& tracks, std::size_t frames);

} // namespace drover
