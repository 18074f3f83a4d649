#pragma once

#include "core/tracks/tracks.h"

#include <cmath>

namespace drover::test {

/// A made-up recording of animals that follow known rules, built without Drover's simulator. Every half second each
/// changes its velocity by these responses and by noise; it is recorded ten times a second, in straight lines between.
struct RuledHerd {
    int trials = 8;
    int intervals = 120;
    int animals = 12;
    double pull = 0.25;        ///< m/s², as in `pullAt`
    double alignment = 0.05;   ///< 1/s beside the animal, falling to 0 at `reach`
    double noiseByDensity = 0; ///< the noise goes with this power of the local density
    double jitter = 0;         ///< m
    double lost = 0;           ///< the chance that an animal gets a new id at a frame
    std::uint64_t seed = 1;

    static constexpr double reach = 4; ///< m

    /// Towards one neighbour: it repels within 1.2 m, and attracts from there to `reach`.
    double pullAt(double distance) const {
        return pull * std::tanh(distance - 1.2) * std::max(0.0, 1 - distance / reach);
    }
    double alignmentAt(double distance) const { return alignment * std::max(0.0, 1 - distance / reach); }
    Tracks tracks() const;
};

} // namespace drover::test
