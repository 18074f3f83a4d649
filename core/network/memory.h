#pragma once

#include "core/base/vec2.h"

#include <array>
#include <bit>
#include <cstdint>

namespace drover {

/// What an animal remembers of its own motion. A step is its displacement over one interval.
struct Memory {
    /// The weights of the latest interval in the running means.
    static constexpr std::array rates{1.0 / 4, 1.0 / 16};
    static constexpr std::size_t valueCount = 19;
    using Values = std::array<double, valueCount>;

    Vec2 step;
    std::array<Vec2, 3> changes{}; ///< from step to step, the latest first
    std::array<Vec2, 2> meanStep{};
    std::array<double, 2> meanLength{};
    std::array<double, 2> meanChange{}; ///< of their lengths
    Vec2 meanToCentre;                  ///< of its company: its usual place in the herd
    double age = 0;                     ///< how many changes it has known

    /// Of an animal that has been seen for one step. It takes its changes to be of the `usual` size.
    static Memory startingWith(Vec2 step, double usual);
    /// Takes the next step from a place at which the way to the centre was `toCentre`.
    void take(Vec2 next, Vec2 toCentre);
    /// As if it had known only its last few changes, 3 at most.
    Memory cutTo(std::size_t count, double usual, Vec2 toCentre) const;

    /// The step that it is making in one of the equal `parts` of its interval. It changes through the interval, and not
    /// all at its start.
    Vec2 stepAt(std::uint64_t part, std::uint64_t parts) const {
        const double phase = (static_cast<double>(part) + 0.5) / static_cast<double>(parts) - 0.5;
        return step + phase * atMost(changes[0], length(step));
    }

    Values values() const { return std::bit_cast<Values>(*this); }
    static Memory of(const Values& values) { return std::bit_cast<Memory>(values); }
};

} // namespace drover
