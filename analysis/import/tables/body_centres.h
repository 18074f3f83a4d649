#pragma once

#include "core/base/vec2.h"

#include <span>
#include <vector>

namespace drover {

/// The centre of one animal at each sight of it, which is the mean of its parts. A hidden part is put where the
/// animal's own shape says that it is, so the centre does not jump. NaN where too little is seen to tell. `points` has
/// `parts` for each sight, NaN if hidden. `frames` rise; they are empty if the sights are of any animals.
std::vector<Vec2> bodyCentres(std::span<const Vec2> points, std::size_t parts, std::span<const double> frames);

} // namespace drover
