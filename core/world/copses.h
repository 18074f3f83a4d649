#pragma once

#include "core/world/field.h"

namespace drover {

/// In a wood, a herd flows round single trees and small copses, so no route need be planned round them.
struct Copses {
    /// A field with no more round obstacles than this is no wood, and has no copses.
    static constexpr std::size_t mostLoneTrees = 16;

    Layout others;     ///< the field's layout without them
    double widest = 0; ///< the diagonal of the box round the largest; 0 if there are none

    /// A copse is one round obstacle, or several that nearly touch. It spans under a tenth of the field's shorter
    /// side, and touches no wall, fence or other obstacle.
    static Copses in(const Field& field);
};

} // namespace drover
