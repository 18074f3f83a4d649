#pragma once

#include "core/tracks/tracks.h"

#include <optional>

namespace drover {

/// `tracks` with the pieces of a path joined where there is no doubt, and with gaps of up to a second filled; none if
/// there is nothing to mend. Without this, what follows animals for some seconds would see a thinner herd than there
/// was.
std::optional<Tracks> unbroken(const Tracks& tracks);

} // namespace drover
