#pragma once

#include "core/base/random.h"
#include "core/base/range.h"

#include <span>

namespace drover {

/// What an animal does in one interval.
struct Move {
    Vec2 change;           ///< of its step
    double turn = missing; ///< of its body's axis, anticlockwise
};

/// A network's outputs as the distribution of a Move: a mixture of normal distributions, each with a weight, and a mean
/// and a deviation along each axis (Bishop 1994). The first is centred on stopping, so that an animal can stand.
/// The mean of a turn also has a share of the sideways change.
class Mixture {
public:
    static constexpr std::size_t components = 6;
    static constexpr std::size_t outputsFor(bool turns) { return components * (turns ? 8 : 5); }

    /// `stop` is the change that leaves no step.
    Mixture(std::span<const float> outputs, Vec2 stop) : outputs_(outputs), stop_(stop) {}

    /// With each change the likelier by exp(tilt · change). That is the least departure from the distribution that
    /// moves its mean, and an animal that stands still does so exactly.
    Move draw(Random& random, Vec2 tilt = {}) const;
    /// The negative log likelihood of a move that is known to within `error`, apart from a constant. Writes its slopes
    /// by the outputs.
    double logLoss(const Move& move, double error, std::span<float> slopes) const;

private:
    std::size_t each() const { return outputs_.size() / components; }
    double meanOf(std::size_t component, std::size_t axis) const;
    double deviationOf(std::size_t component, std::size_t axis) const;

    std::span<const float> outputs_;
    Vec2 stop_;
};

} // namespace drover
