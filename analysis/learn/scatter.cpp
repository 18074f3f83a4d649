#include "analysis/learn/scatter.h"

#include <numeric>

namespace drover {

ResidualSize ResidualSize::of(double size, const Circumstances& seen, const TermScales& scales) {
    double nearestDog = seen.dogs.empty() ? scales.dogDistance : 3 * scales.dogDistance;
    for (const Dog& dog : seen.dogs) nearestDog = std::min(nearestDog, length(dog.position));
    Vec2 herd = seen.own.velocity;
    for (const Mate& mate : seen.neighbours.any) herd += mate.velocity;
    const double pace = softLog(length(herd) / static_cast<double>(seen.neighbours.any.size() + 1) / scales.speed);
    // By the fifth neighbour, as the density law has it; 1 for animals that are strewn at random at the usual spacing.
    const auto densityAmong = [&](const HerdMates& company) {
        const std::size_t k = std::min<std::size_t>(5, company.nearest.size());
        if (k < 2) return 0.0;
        const double density =
            static_cast<double>(k - 1) / std::numbers::ln2 * square(scales.spacing / company.nearest[k - 1].distance);
        return std::log(std::clamp(density, 0.15, 6.0));
    };
    return {size,
            {pace, square(pace), softLog(length(seen.own.velocity) / scales.speed),
             softLog(nearestDog / scales.dogDistance), densityAmong(seen.strangers), densityAmong(seen.neighbours)}};
}

std::pair<double, TopicTest> effectOfDensity(std::span<const std::vector<ResidualSize>> byUnit) {
    constexpr std::size_t covariates = std::tuple_size_v<decltype(ResidualSize::covariates)>;
    std::vector<double> sizes;
    for (const std::vector<ResidualSize>& unit : byUnit)
        std::ranges::transform(unit, std::back_inserter(sizes), &ResidualSize::size);
    const double least = median(sizes) / 100 + 1e-12; // an exact zero has no logarithm
    Regression regression(covariates + 1, byUnit.size());
    std::vector<Vec2> terms(covariates + 1, {1, 0});
    for (std::size_t unit = 0; unit < byUnit.size(); ++unit) {
        for (const ResidualSize& one : byUnit[unit]) {
            for (std::size_t c = 0; c < covariates; ++c) terms[c + 1].x = one.covariates[c];
            regression.add(unit, terms, {std::log(one.size + least), 0});
        }
    }
    regression.finish();
    TermSet all(covariates + 1);
    std::iota(all.begin(), all.end(), 0);
    const TermSet withStrangers(all.begin(), all.end() - 1);
    all.erase(all.end() - 2);
    const Estimate gain = regression.shows({all.back()})
                              ? skillScore(regression.errorsOf(all), regression.errorsOf(withStrangers))
                              : Estimate();
    TopicTest test = TopicTest::of("noise_by_density", gain);
    constexpr double leastGain = 0.01; // what the regression misses of an interaction, it misses most in a crowd
    if (test.helps() && gain.value < leastGain) test.finding = TopicTest::Finding::echo;
    return {std::isnan(gain.value) ? missing : regression.weightsOf(all).values.back(), test};
}

} // namespace drover
