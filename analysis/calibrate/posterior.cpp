#include "analysis/calibrate/posterior.h"

#include "analysis/calibrate/surrogate.h"
#include "core/base/parallel.h"
#include "core/base/random.h"

#include <Eigen/Cholesky>
#include <boost/math/distributions/normal.hpp>

#include <algorithm>

// Each coordinate is handled as its normal quantile, so the even prior on the cube is the standard normal.
// Every matrix has a row for each point.

namespace drover {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

constexpr std::size_t mostRounds = 10;
constexpr Eigen::Index walkerCount = 300;
constexpr int thinningInterval = 60;
constexpr int thinnedDrawsInARound = 3;
constexpr int thinnedDrawsReturned = 8;
constexpr double firstSpread = 0.5;

Matrix placesOf(const Matrix& quantiles) {
    return quantiles.unaryExpr([](double quantile) { return std::erfc(-quantile / std::numbers::sqrt2) / 2; });
}

Point pointOf(const Eigen::RowVectorXd& row) {
    return {row.begin(), row.end()};
}

Matrix matrixOf(std::span<const std::vector<double>> rows) {
    Matrix matrix(rows.size(), rows[0].size());
    for (Eigen::Index r = 0; r < matrix.rows(); ++r)
        matrix.row(r) = Eigen::Map<const Vector>(rows[r].data(), matrix.cols());
    return matrix;
}

Matrix covarianceOf(const Matrix& points) {
    const Matrix centred = points.rowwise() - points.colwise().mean();
    return centred.transpose() * centred / static_cast<double>(points.rows());
}

/// Adds the error of the model itself, alike for each misfit, that makes `misfits` likeliest. It is none for a
/// recording that the model made, and keeps a real one from pinning parameters by details that no value can match.
Matrix withModelError(const Matrix& covariance, const Matrix& misfits) {
    const Matrix identity = Matrix::Identity(covariance.rows(), covariance.cols());
    const Matrix squares = misfits.transpose() * misfits / static_cast<double>(misfits.rows());
    const auto deviance = [&](double error) {
        const auto factors = Matrix(covariance + square(error) * identity).llt();
        return factors.solve(squares).trace() + 2 * factors.matrixLLT().diagonal().array().log().sum();
    };
    std::vector<double> errors{0.002};
    while (errors.back() < 3) errors.push_back(1.2 * errors.back());
    return covariance + square(std::ranges::min(errors, {}, deviance)) * identity;
}

/// Markov chains that step along the differences between each other (ter Braak 2006).
class Walkers {
public:
    Walkers(const Point& start, std::uint64_t seed)
        : at_(walkerCount, start.size()), random_(seed, 0, 1, Purpose::analysis) {
        for (Eigen::Index d = 0; d < at_.cols(); ++d) {
            const double middle = boost::math::quantile(boost::math::normal(), std::clamp(start[d], 0.1, 0.9));
            for (double& quantile : at_.col(d)) quantile = middle + firstSpread * random_.normal();
        }
    }

    Matrix places() const { return placesOf(at_); }

    /// `deviance` gives twice the negative log likelihood of some places.
    void walk(const std::function<Vector(const Matrix&)>& deviance) {
        const auto withPrior = [&](const Matrix& at) {
            return Vector(deviance(placesOf(at)) + at.rowwise().squaredNorm());
        };
        const auto anyone = [&] { return at_.row(static_cast<Eigen::Index>(random_.below(walkerCount))); };
        Vector now = withPrior(at_);
        Matrix next = at_;
        for (int step = 0; step < thinningInterval; ++step) {
            const double stride = random_.uniform(0.4, 1.7) / std::sqrt(static_cast<double>(at_.cols()));
            for (Eigen::Index w = 0; w < walkerCount; ++w) {
                const Eigen::RowVectorXd from = anyone();
                next.row(w) = at_.row(w) + stride * (anyone() - from);
            }
            const Vector then = withPrior(next);
            for (Eigen::Index w = 0; w < walkerCount; ++w) {
                if (!random_.chance(std::exp((now[w] - then[w]) / 2))) continue;
                at_.row(w) = next.row(w);
                now[w] = then[w];
            }
        }
    }

private:
    Matrix at_;
    Random random_;
};

/// How likely the observation is at each place, as far as the simulations so far can tell.
class Likelihood {
public:
    Likelihood(const Matrix& places, const Matrix& misfits, std::span<const Misfits> jackknifeDeviations)
        : surrogate_(places, misfits), errors_(surrogate_.noise()) {
        if (jackknifeDeviations.empty()) return;
        const Matrix betweenTrials = matrixOf(jackknifeDeviations).transpose() * matrixOf(jackknifeDeviations);
        // The seeds already stand for some of the difference between trials.
        if (betweenTrials.trace() > errors_.trace())
            errors_ += (1 - errors_.trace() / betweenTrials.trace()) * betweenTrials;
    }

    void draw(Walkers& walkers) const {
        const Eigen::LLT<Matrix> errors(withModelError(errors_, surrogate_.at(walkers.places())));
        walkers.walk([&](const Matrix& places) -> Vector {
            return errors.matrixL().solve(surrogate_.at(places).transpose()).colwise().squaredNorm();
        });
    }

    /// Plausible points may lie along a curve, and their mean beside it. This one is near the mean and fits well.
    Point typicalOf(const Matrix& sample, std::uint64_t seed) const {
        constexpr double tolerated = 0.1; // a misfit that weighs as much as one standard deviation from the mean
        Matrix sorted = sample;
        for (auto column : sorted.colwise()) std::ranges::sort(std::span(column.data(), column.size()));
        const Matrix lowest = sorted.row(sample.rows() / 6).replicate(walkerCount, 1);
        const Matrix highest = sorted.row(5 * sample.rows() / 6).replicate(walkerCount, 1);
        const Eigen::RowVectorXd mean = sample.colwise().mean();
        const Eigen::LLT<Matrix> spread(covarianceOf(sample));
        Eigen::RowVectorXd best = mean;
        Random random(seed, 0, 2, Purpose::analysis);
        Matrix near(walkerCount, sample.cols());
        for (int step = 0; step < 40; ++step) {
            for (Eigen::Index w = 0; w < walkerCount; ++w)
                near.row(w) = best + 0.3 * square(static_cast<double>(w) / walkerCount) *
                                         (sample.row(static_cast<Eigen::Index>(random.below(sample.rows()))) - mean);
            near = near.cwiseMax(lowest).cwiseMin(highest);
            const Vector costs =
                surrogate_.at(near).rowwise().squaredNorm() / square(tolerated) +
                spread.matrixL().solve((near.rowwise() - mean).transpose()).colwise().squaredNorm().transpose();
            best = near.row(std::ranges::min_element(costs) - costs.begin());
        }
        return pointOf(best);
    }

private:
    Surrogate surrogate_;
    Matrix errors_;
};

} // namespace

std::size_t fewestSimulationsFor(std::size_t dimensions) {
    return 60 + 4 * dimensions;
}

std::optional<Posterior> posteriorOf(const Inference& inference) {
    const std::size_t fewest = fewestSimulationsFor(inference.start.size());
    const std::size_t rounds = std::min(mostRounds, inference.simulations / fewest);
    Walkers walkers(inference.start, inference.seed);
    std::optional<Likelihood> likelihood;
    std::vector<Point> points;
    std::vector<Misfits> misfits;
    for (std::size_t round = 0; round < rounds; ++round) {
        const std::size_t count = inference.simulations / rounds;
        const Matrix places = walkers.places();
        const auto placeOf = [&](std::size_t i) {
            return pointOf(places.row(static_cast<Eigen::Index>(i) % walkerCount));
        };
        std::vector<Misfits> found(count);
        parallelFor(count, 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) found[i] = inference.simulate(placeOf(i), round * count + i);
        });
        std::vector<double> sizes;
        for (std::size_t i = 0; i < count; ++i) {
            if (found[i].empty()) continue;
            points.push_back(placeOf(i));
            sizes.push_back(matrixOf({&misfits.emplace_back(found[i]), 1}).cwiseAbs().mean());
        }
        if (points.size() >= fewest) {
            // The first rounds lay elsewhere, so they are dropped.
            const std::size_t kept = std::min(points.size(), std::max(2 * count, 3 * points.size() / 4));
            likelihood.emplace(matrixOf(std::span(points).last(kept)), matrixOf(std::span(misfits).last(kept)),
                               inference.jackknifeDeviations);
            for (int drawNumber = 0; drawNumber < thinnedDrawsInARound; ++drawNumber) likelihood->draw(walkers);
        }
        std::ranges::sort(sizes);
        if (!inference.watch(sizes)) break;
    }
    if (!likelihood) return std::nullopt;
    Posterior posterior;
    for (int drawNumber = 0; drawNumber < thinnedDrawsReturned; ++drawNumber) {
        likelihood->draw(walkers);
        const Matrix places = walkers.places();
        for (const auto& row : places.rowwise()) posterior.sample.push_back(pointOf(row));
    }
    posterior.typical = likelihood->typicalOf(matrixOf(posterior.sample), inference.seed);
    return posterior;
}

} // namespace drover
