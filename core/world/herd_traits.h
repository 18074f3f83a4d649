#pragma once

#include "core/base/range.h"

#include <cmath>
#include <cstddef>
#include <optional>

namespace drover {

/// The recording that a model was learned from.
struct Seen {
    double count = 0;
    double spacing = 0;
    Range dogDistance; ///< from the herd; 0 to 0 without a dog
    bool walls = false;
};

/// Of a herd that stands shoulder to shoulder.
inline double packedRadius(double personalSpace, std::size_t count) {
    return personalSpace * (1 + std::sqrt(static_cast<double>(count)) / 2);
}

/// A herd counts as gathered within this of its centre: f(N) of Strömbom et al. 2014.
inline double gatheredRadius(double personalSpace, std::size_t count) {
    return personalSpace * std::pow(static_cast<double>(count), 2.0 / 3);
}

/// What the rest of the program, but for the dogs, may know about a herd model, in the scenario's lengths and times.
struct HerdTraits {
    double timeStep = 1;
    bool fixedTimeStep = true;     ///< the rule is stated per step, so the step cannot be changed
    double personalSpace = 1;      ///< animals nearer than this push apart (r_a)
    double spacing = 1;            ///< the usual distance to the nearest neighbour in a moving herd
    double flightDistance = 1;     ///< a dog nearer than this moves an animal
    double calmSpeed = 1;          ///< the usual speed of a moving animal with no dog about
    double drivenSpeed = 1;        ///< the usual speed in front of a dog
    double fleeSpeed = 1;          ///< the speed right beside a dog
    double searchRadius = 0;       ///< within which the rule looks for neighbours, if that is fixed
    double groundEach = 0;         ///< the area that an animal has within the herd, if that is known
    bool swims = false;            ///< it is drawn as a fish
    bool needsShape = false;       ///< the rule reads View::shape
    bool needsVoronoi = false;     ///< the rule reads View::voronoi
    bool needsDogVelocity = false; ///< from the first step on, even of a dog that is replayed
    bool advancesAtOnce = false;   ///< the rule takes the whole herd in one call
    bool hasAxis = false;          ///< the heading is a body's axis, apart from its velocity: see HerdState::axis
    std::optional<Seen> seen;

    double packedRadius(std::size_t count) const { return drover::packedRadius(personalSpace, count); }
    double gatheredRadius(std::size_t count) const { return drover::gatheredRadius(personalSpace, count); }
};

} // namespace drover
