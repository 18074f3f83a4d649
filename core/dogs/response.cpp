#include "core/dogs/response.h"

#include <Eigen/Dense>

namespace drover {
namespace {

constexpr int count = ResponseEstimator::numbers;
using Factors = Eigen::Vector<double, count>;
using Information = Eigen::Matrix<double, count, count>;

constexpr std::size_t decisionsForeseen = 3;
constexpr double priorVariance = 0.7;  // of a logarithm
constexpr double forgetting = 0.02;    // the share of its information that each lesson loses to the next
constexpr double velocityError = 0.35; // in driven speeds

/// That of a usual flock, with each number multiplied by a factor.
Response responseOf(const HerdEstimate& herd, const Factors& logs) {
    const Factors by = logs.array().exp();
    const double spaceTime = herd.personalSpace / herd.drivenSpeed;
    return {.reach = by[0] * 9 * herd.personalSpace,
            .turnRate = by[1] * 1.1 / spaceTime,
            .away = by[2] * 2,
            .along = by[3] * 1.5,
            .together = by[4] * 0.7,
            .speed = by[5] * 1.3 * herd.drivenSpeed,
            .paceShare = by[6] * 0.35,
            .chaseShare = by[7] * 0.3,
            .copy = by[8] / (1 + by[8]),
            .speedTime = by[9] * 1.6 * spaceTime};
}

/// The mean velocity that the animals of each clump have now; NaN if none is in sight.
std::vector<Vec2> velocitiesOf(const HerdSketch& sketch, const DogView& view) {
    std::vector<std::size_t> clumpOf(view.headCount, sketch.ids.size());
    for (std::size_t c = 0; c < sketch.ids.size(); ++c)
        for (const std::uint32_t id : sketch.ids[c]) clumpOf[id] = c;
    std::vector<Vec2> sums(sketch.ids.size() + 1);
    std::vector<double> counts(sums.size());
    for (std::size_t i = 0; i < view.herd.size(); ++i) {
        sums[clumpOf[view.herd.ids[i]]] += view.herd.velocities[i];
        ++counts[clumpOf[view.herd.ids[i]]];
    }
    for (std::size_t c = 0; c < sums.size(); ++c) sums[c] = sums[c] / counts[c];
    return sums;
}

} // namespace

Response ResponseEstimator::response() const {
    return responseOf(herd_, Factors(logFactors_.data()));
}

void ResponseEstimator::observe(const DogView& view, GroundMap& map, const HerdSketch& sketch) {
    if (dogsSince_.empty()) herd_ = view.estimate;
    dogsSince_.emplace_back(view.time(), std::vector<Dog>(view.dogs.begin(), view.dogs.end()));
    if (dogsSince_.size() > decisionsForeseen) {
        learn(view, map);
        dogsSince_.erase(dogsSince_.begin(), dogsSince_.end() - 1);
    }
    if (dogsSince_.size() == 1) before_ = sketch;
}

void ResponseEstimator::learn(const DogView& view, GroundMap& map) {
    const std::vector<Vec2> seen = velocitiesOf(before_, view);
    const auto errorsWith = [&](const Factors& logs) {
        const Response tried = responseOf(herd_, logs);
        HerdSketch::Clumps clumps = before_.clumps;
        for (std::size_t m = 1; m < dogsSince_.size(); ++m) {
            auto [time, dogs] = dogsSince_[m - 1];
            const double dt = dogsSince_[m].first - time;
            for (std::size_t d = 0; d < dogs.size(); ++d) {
                dogs[d].velocity = view.field.offset(dogs[d].position, dogsSince_[m].second[d].position) / dt;
                dogs[d].heading = unit(dogs[d].velocity);
                dogs[d].position += dt / 2 * dogs[d].velocity;
            }
            before_.advance(clumps, tried, dogs, view.field, map, dt);
        }
        Eigen::VectorXd errors = Eigen::VectorXd::Zero(3 * std::ssize(clumps));
        for (std::size_t c = 0; c < clumps.size(); ++c) {
            // At a fence, or alone, animals answer something other than the dogs.
            const Clump& then = before_.clumps[c];
            if (!isFinite(seen[c]) || then.loneliness > 0 || length(then.place.push) > 0.1) continue;
            const Vec2 error = (seen[c] - clumps[c].speed * clumps[c].heading) / herd_.drivenSpeed;
            // A slow clump's turn hardly shows in its velocity, so that counts by itself too.
            const double moving = std::min(1.0, 3 * std::min(length(seen[c]), then.speed) / herd_.drivenSpeed);
            const double turn = 1.5 * moving * cross(clumps[c].heading, unit(seen[c]));
            errors.segment<3>(3 * static_cast<Eigen::Index>(c)) << error.x, error.y, turn;
        }
        // Neighbours err together, so many clumps tell little more than a few.
        return Eigen::VectorXd(errors / std::pow(static_cast<double>(clumps.size()), 0.25));
    };
    constexpr double nudge = 0.05;
    constexpr double farthest = 2.5;
    Eigen::Map<Factors> logs(logFactors_.data());
    Eigen::Map<Information> information(information_.data());
    const Eigen::VectorXd errors = errorsWith(logs);
    Eigen::Matrix<double, Eigen::Dynamic, count> slopes(errors.size(), count);
    for (int k = 0; k < count; ++k) slopes.col(k) = (errors - errorsWith(logs + nudge * Factors::Unit(k))) / nudge;
    // A large error counts for less, as a herd sometimes turns by itself.
    const double variance = square(velocityError) + errors.squaredNorm() / 4;
    information = (1 - forgetting) * information + slopes.transpose() * slopes / variance;
    const Information all = information + Information::Identity() / priorVariance;
    logs += all.llt().solve(slopes.transpose() * errors / variance - forgetting * logs / priorVariance);
    logs = logs.cwiseMax(-farthest).cwiseMin(farthest);
}

} // namespace drover
