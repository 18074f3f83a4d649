#include "analysis/learn/scatter.h"

#include "analysis/learn/regression.h"

namespace drover {

std::pair<double, Estimate> effectOfDensity(std::span<const Scatter> scatter, std::size_t units) {
    const std::size_t covariates = Scatter().covariates.size();
    Regression regression({{{}, Topic::ownMotion, covariates}, {{}, Topic::attraction, 1}}, units);
    const double least = quantile(scatter, &Scatter::size, 0.5) / 100; // an exact zero has no logarithm
    std::vector<Vec2> terms(covariates + 1, {1, 0});
    for (const Scatter& one : scatter) {
        for (std::size_t c = 0; c < covariates; ++c) terms[c + 1].x = one.covariates[c];
        regression.add(one.unit, terms, {std::log(one.size + least + 1e-12), 0});
    }
    const RegressedRule fit = regression.solve();
    if (fit.topics.empty()) return {missing, {}};
    return {fit.plainWeights.back(), fit.topics.back().gain};
}

} // namespace drover
