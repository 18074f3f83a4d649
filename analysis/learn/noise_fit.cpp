#include "analysis/learn/noise_fit.h"

#include "analysis/law/jackknife.h"
#include "core/base/parallel.h"

#include <Eigen/Dense>

#include <numeric>
#include <set>

namespace drover {

double NoiseFit::sizeAt(const Residual& residual) const {
    return size * std::exp(std::inner_product(slopes.begin(), slopes.end(), residual.covariates.begin(), 0.0));
}

NoiseFit fitNoise(std::span<const Residual> residuals, std::size_t covariates) {
    using Row = Eigen::Matrix<double, 6, 1>;
    constexpr double mostSurprise = 20; // one wild residual must not decide the fit
    NoiseFit fit{.size = std::sqrt(momentsOf(valuesOf(residuals, [](const Residual& one) {
                                       return lengthSquared(one.change) / 2;
                                   })).mean)};
    if (!(fit.size > 0)) return {};
    const auto rowOf = [covariates](const Residual& one) {
        Row row = Row::Unit(0);
        std::copy_n(one.covariates.begin(), covariates, row.begin() + 1);
        return row;
    };
    Eigen::Matrix<double, 6, 6> information = 3 * Eigen::Matrix<double, 6, 6>::Identity();
    for (const Residual& one : residuals) information += rowOf(one) * rowOf(one).transpose();
    // Fisher's scoring, for a gamma regression of the squares.
    for (int round = 0; round < 8; ++round) {
        Row score = Row::Zero();
        for (const Residual& one : residuals)
            score +=
                (std::min(lengthSquared(one.change) / (2 * square(fit.sizeAt(one))), mostSurprise) - 1) * rowOf(one);
        const Row step = (information.ldlt().solve(score) / 2).cwiseMax(-0.5).cwiseMin(0.5);
        fit.size *= std::exp(step[0]);
        std::ranges::transform(fit.slopes, std::span(step.data() + 1, 5), fit.slopes.begin(), std::plus());
    }

    auto [lengths, squares, along] = std::array<double, 3>();
    for (const Residual& one : residuals) {
        const Vec2 standard = one.change / fit.sizeAt(one);
        lengths += length(standard);
        squares += lengthSquared(standard);
        along += square(standard.x);
    }
    fit.alongShare = along / squares;
    // The mean length of a normal pair is √π / 2 of its root mean square.
    fit.spread = std::sqrt(
        std::max(0.0, -std::log(4 / pi * square(lengths) / (squares * static_cast<double>(residuals.size())))));
    return fit;
}

Estimate gainOfLastCovariate(std::span<const Residual> residuals) {
    std::set<std::size_t> present;
    for (const Residual& one : residuals) present.insert(one.unit);
    const std::vector units(present.begin(), present.end());
    if (units.size() < 2) return {};
    std::vector<Vec2> sums(units.size()); // of the gains in log likelihood, and their count
    forEachTask(units.size(), [&](std::size_t u) {
        std::vector<Residual> others;
        std::ranges::copy_if(residuals, std::back_inserter(others),
                             [&](const Residual& one) { return one.unit != units[u]; });
        const NoiseFit with = fitNoise(others, 5);
        const NoiseFit without = fitNoise(others, 4);
        const auto surprise = [](const NoiseFit& fit, const Residual& one) {
            return 2 * std::log(fit.sizeAt(one)) + lengthSquared(one.change) / (2 * square(fit.sizeAt(one)));
        };
        for (const Residual& one : residuals)
            if (one.unit == units[u]) sums[u] += {surprise(without, one) - surprise(with, one), 1};
    });
    const Vec2 total = std::accumulate(sums.begin(), sums.end(), Vec2{});
    const auto gainOf = [](Vec2 sum) { return 1 - std::exp(-sum.x / sum.y); };
    return {gainOf(total), jackknifeMargin(valuesOf(sums, [&](Vec2 own) { return gainOf(total - own); }))};
}

} // namespace drover
