#pragma once

#include "core/space/neighbour_search.h"
#include "core/world/dog.h"
#include "core/world/learned_rule.h"

namespace drover {

// What a learned herd's rule is made of. The regression and the simulation both use these terms, all of which are
// bounded, and turn with the field.

/// The parts of `herdRuleTable`.
namespace herd_rule {
enum Part : std::uint8_t {
    herdMotion,
    ownMotion,
    attraction,
    attractionBySpeed,
    alignment,
    attractionAhead,
    alignmentAhead,
    centre,
    dogPush,
    dogPushBySpeed,
    dogCourse,
    dogHaste,
    adjustCohesion,
    adjustLength,
    adjustReturn,
    adjustSpacing,
    adjustDrag,
    adjustPlace,
    adjustPace,
    adjustCompany,
    adjustBySpeed,
    ownNoise,
    ownNoiseBy,
    noiseByDensity,
    sharedNoise,
    sharedNoiseBy,
    noiseAlong,
    noiseSpread,
    spreadBySpeed,
    noiseTogether,
    strain,
    bend,
    interval,
    usualSpeed,
    topSpeed,
    spacing,
    radius,
    size,
    dogDistance,
    seenDogDistance
};

inline constexpr std::size_t termCount = 65;
inline constexpr std::size_t neighbours = 13; ///< the nearest, which an animal heeds
// In usual spacings and usual dog distances. Each response is zero at the last knot.
inline constexpr std::array attractionKnots{0.35, 0.8, 1.35, 2.2, 3.6, 5.8, 9.0};
inline constexpr std::array alignmentKnots{0.55, 1.8, 3.6, 9.0};
inline constexpr std::array dogKnots{0.4, 0.8, 1.4, 2.4, 5.0};
inline constexpr double driftShare = 0.2; ///< of the latest interval in an animal's recent drift
} // namespace herd_rule

const RuleTable& herdRuleTable();

/// A velocity over the last interval, and its change from the interval before.
struct Motion {
    Vec2 velocity;
    Vec2 change;
};

/// What one animal knows when it decides, in the recording's units.
struct Situation {
    Motion own;
    Motion herd; ///< the mean
    Vec2 drift;  ///< its recent mean velocity within the herd
    Vec2 toCentre;
    std::size_t herdSize = 1;
    std::span<const Neighbour> neighbours; ///< nearest first
    std::span<const Vec2> neighbourVelocities;
    std::span<const Dog> dogs; ///< with positions that are relative to the animal
};

using HerdTerms = std::array<Vec2, herd_rule::termCount>;

/// `rule` needs only its scales.
HerdTerms herdTermsOf(const Situation& seen, const LearnedRule& rule);
/// Those of herd.own_noise_by, then the logarithm of the density.
std::array<double, 5> ownNoiseCovariates(const Situation& seen, const LearnedRule& rule);
std::array<double, 4> sharedNoiseCovariates(const Motion& herd, std::span<const Dog> dogs, const LearnedRule& rule);

} // namespace drover
