#pragma once

#include "analysis/compare/features.h"
#include "analysis/compare/folds.h"

namespace drover {

/// Sets the features that one frame shows, which need no ids. The herd has three animals or more.
void describePicture(const Tracks& tracks, const Frame& frame, Window& window);

/// Of at most `most` frames, evenly spread. `folds` may be empty.
std::vector<Window> picturesOf(const Tracks& tracks, std::size_t most, const Folds& folds = {});

} // namespace drover
