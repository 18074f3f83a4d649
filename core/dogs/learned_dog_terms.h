#pragma once

#include "core/herds/learned_terms.h"

namespace drover {

// What a learned dog's rule is made of, for the regression and the simulation alike.

/// The parts of `dogRuleTable`.
namespace dog_rule {
enum Part : std::uint8_t {
    ownMotion,
    herdMotion,
    approach,
    approachBySpeed,
    flanking,
    easing,
    adjustApproach,
    adjustSpring,
    adjustFollow,
    adjustFlanking,
    noise,
    noiseBy,
    noiseAlong,
    noiseSpread,
    interval,
    usualSpeed,
    fastest,
    distance,
    radius
};

inline constexpr std::size_t termCount = 26;
/// In usual distances. The response is level beyond either end.
inline constexpr std::array approachKnots{0.4, 0.7, 1.0, 1.6, 2.4};
} // namespace dog_rule

const RuleTable& dogRuleTable();

/// What a dog knows when it decides, in the recording's units.
struct DogSituation {
    Motion own;
    Vec2 toHerd; ///< to its centre
    Vec2 herdVelocity;
    double herdRadius = 0; ///< the root mean square distance to its centre
    Vec2 toGoal;           ///< from the herd, and as long as the whole way

    /// In usual distances, as if the herd were as wide as the recorded one.
    double gap(const LearnedRule& rule) const {
        return std::max(0.0, length(toHerd) - herdRadius + rule[dog_rule::radius]) / rule[dog_rule::distance];
    }
};

using DogTerms = std::array<Vec2, dog_rule::termCount>;

/// `rule` needs only its scales.
DogTerms dogTermsOf(const DogSituation& seen, const LearnedRule& rule);
std::array<double, 5> dogNoiseCovariates(const DogSituation& seen, const LearnedRule& rule);

} // namespace drover
