#pragma once

#include "core/base/parameter.h"
#include "core/base/random.h"
#include "core/base/vec2.h"

#include <array>
#include <span>

namespace drover {

/// What a part of a learned rule is about. Regression fits the parts from `ownMotion` on, and tests each such topic.
enum class Topic : std::uint8_t {
    scale,
    noise,
    adjustment,
    ownMotion,
    attraction,
    alignment,
    ahead,
    centre,
    dog,
    herdMotion,
    herdDistance,
    goal
};

/// One key of a learned rule: a number, or a list of weights.
struct RulePart {
    Parameter about;
    Topic topic = Topic::scale;
    std::size_t size = 1;

    bool isRegressed() const { return topic >= Topic::ownMotion; }
    /// Its values are the weights of terms. Such parts stand first in a table, in the order of their terms.
    bool isWeights() const { return topic >= Topic::adjustment; }
};

using RuleTable = std::vector<RulePart>;

/// The keys of a table under `section`, with the rules of the public sheep as their defaults.
Catalog catalogOf(const RuleTable& table, std::string_view section);

/// The values of a table's parts, end to end.
class LearnedRule {
public:
    /// All zero.
    explicit LearnedRule(const RuleTable& table);
    /// `catalog` is the table's. Throws Error if a list has the wrong length.
    LearnedRule(const RuleTable& table, const Catalog& catalog, const Settings& settings, Scale scale);

    const RuleTable& table() const { return *table_; }
    std::size_t offsetOf(std::size_t part) const { return offsets_[part]; }
    std::span<double> values() { return values_; }
    std::span<const double> values() const { return values_; }
    std::span<double> list(std::size_t part) { return values().subspan(offsets_[part], table()[part].size); }
    std::span<const double> list(std::size_t part) const {
        return values().subspan(offsets_[part], table()[part].size);
    }
    double& operator[](std::size_t part) { return values_[offsets_[part]]; }
    double operator[](std::size_t part) const { return values_[offsets_[part]]; }

    /// The sum of the terms, each times its weight.
    Vec2 responseTo(std::span<const Vec2> terms) const;
    /// The number `part`, times the exponential of the covariates weighted by the list after it, within a factor of 5.
    double noiseAt(std::size_t part, std::span<const double> covariates) const;

private:
    const RuleTable* table_;
    std::vector<std::size_t> offsets_;
    std::vector<double> values_;
};

/// Calls `add(knot, weight)` for the two knots about `value`, with weights that interpolate between them. Beyond either
/// end, that end has all the weight.
template <std::size_t Count, class Add>
void forKnotsAbout(const std::array<double, Count>& knots, double value, const Add& add) {
    std::size_t below = 0;
    while (below + 2 < Count && value > knots[below + 1]) ++below;
    const double share = std::clamp((value - knots[below]) / (knots[below + 1] - knots[below]), 0.0, 1.0);
    add(below, 1 - share);
    add(below + 1, share);
}

/// A unit vector that fades out where `vector` is much shorter than `small`.
inline Vec2 softUnit(Vec2 vector, double small) {
    return vector / std::sqrt(lengthSquared(vector) + square(small));
}

/// The logarithm of a size that is usually 1, and may be 0.
inline double softLog(double size) {
    return std::log((size + 0.17) / 1.17);
}

/// Normal noise with a variance of 1 on average, and `alongShare` of its square along `course`.
inline Vec2 noiseAlong(Vec2 course, double alongShare, Random& random) {
    const Vec2 draw = random.normalPair();
    const Vec2 along = unit(course, {1, 0});
    return std::sqrt(2 * alongShare) * draw.x * along + std::sqrt(2 - 2 * alongShare) * draw.y * leftOf(along);
}

/// A factor for noise whose logarithm has the standard deviation `spread`, and whose square is 1 on average.
inline double noiseFactor(double spread, double normal) {
    return std::exp(spread * normal - square(spread));
}

/// A learned rule decides once an interval, which is this many steps of a simulation.
inline std::uint64_t stepsPerDecision(double interval, double dt) {
    return static_cast<std::uint64_t>(std::max(1.0, std::round(interval / dt)));
}

} // namespace drover
