#include "core/network/mixture.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace drover {
namespace {

constexpr std::size_t withTurn = 7; ///< where that share is among a component's outputs
constexpr float widestLogDeviation = 3;
constexpr double mostTilt = 2; ///< or a rare and wide component would take over

using ByComponent = std::array<double, Mixture::components>;

/// Turns logarithms into shares that add up to 1, and returns the logarithm of their sum.
double softmax(ByComponent& values) {
    const double most = std::ranges::max(values);
    for (double& value : values) value = std::exp(value - most);
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    for (double& value : values) value /= sum;
    return most + std::log(sum);
}

} // namespace

double Mixture::meanOf(std::size_t component, std::size_t axis) const {
    if (component == 0 && axis < 2) return axis == 0 ? stop_.x : stop_.y;
    return outputs_[component * each() + 1 + 2 * axis];
}

double Mixture::deviationOf(std::size_t component, std::size_t axis) const {
    // The components start with different widths, or they would learn alike.
    return std::exp(std::min(outputs_[component * each() + 2 + 2 * axis] + 0.4F * static_cast<float>(component) - 1.6F,
                             widestLogDeviation));
}

Move Mixture::draw(Random& random, Vec2 tilt) const {
    ByComponent shares;
    for (std::size_t c = 0; c < components; ++c)
        shares[c] =
            outputs_[c * each()] + std::clamp(tilt.x * meanOf(c, 0) + tilt.y * meanOf(c, 1), -mostTilt, mostTilt);
    softmax(shares);
    std::size_t c = 0;
    for (double left = random.uniform() - shares[0]; left > 0 && c + 1 < components;) left -= shares[++c];
    const Vec2 deviation{deviationOf(c, 0), deviationOf(c, 1)};
    const Vec2 normal = random.normalPair() + atMost({tilt.x * deviation.x, tilt.y * deviation.y}, mostTilt);
    Move move{{meanOf(c, 0) + deviation.x * normal.x, meanOf(c, 1) + deviation.y * normal.y}};
    if (each() > withTurn)
        move.turn =
            meanOf(c, 2) + outputs_[c * each() + withTurn] * move.change.y + deviationOf(c, 2) * random.normal();
    return move;
}

double Mixture::logLoss(const Move& move, double error, std::span<float> slopes) const {
    const std::array seen{move.change.x, move.change.y, move.turn};
    const std::size_t axes = each() > withTurn && !std::isnan(move.turn) ? 3 : 2;
    ByComponent prior;
    ByComponent posterior;
    std::ranges::fill(slopes, 0.0F);
    for (std::size_t c = 0; c < components; ++c) {
        posterior[c] = prior[c] = outputs_[c * each()];
        double volume = 1;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            const double own = square(deviationOf(c, axis));
            const double variance = own + square(error);
            const double miss =
                seen[axis] - meanOf(c, axis) - (axis == 2 ? outputs_[c * each() + withTurn] * move.change.y : 0);
            posterior[c] -= square(miss) / variance / 2;
            volume *= variance;
            if (c > 0 || axis == 2) slopes[c * each() + 1 + 2 * axis] = static_cast<float>(-miss / variance);
            slopes[c * each() + 2 + 2 * axis] = static_cast<float>((1 - square(miss) / variance) * own / variance);
        }
        posterior[c] -= std::log(volume) / 2;
        if (axes == 3) slopes[c * each() + withTurn] = slopes[c * each() + 5] * static_cast<float>(move.change.y);
    }
    const double loss = softmax(prior) - softmax(posterior);
    for (std::size_t c = 0; c < components; ++c) {
        // A share that is all but zero would give subnormal numbers, which are slow.
        const auto share = static_cast<float>(posterior[c] > 1e-9 ? posterior[c] : 0);
        for (float& slope : slopes.subspan(c * each(), each())) slope *= share;
        slopes[c * each()] = static_cast<float>(prior[c] > 1e-9 ? prior[c] : 0) - share;
    }
    return loss;
}

} // namespace drover
