#include "analysis/groups/replicated.h"

#include "analysis/law/jackknife.h"

#include <boost/math/distributions/students_t.hpp>

namespace drover {

Estimate Replicated::estimate() const {
    return {value, without.size() > 1 ? jackknifeMargin(without) : missing};
}

TestedDifference differenceBetween(const Replicated& first, const Replicated& second) {
    const double difference = second.value - first.value;
    if (first.without.size() < 2 || second.without.size() < 2) return {{difference}};
    const auto tested = [difference](double error, double degrees) -> TestedDifference {
        if (error == 0) return {{difference, 0}, difference == 0 ? 1.0 : 0.0};
        if (!std::isfinite(difference + error + degrees)) return {{difference}};
        const boost::math::students_t statistic(degrees);
        return {{difference, boost::math::quantile(statistic, 0.975) * error},
                2 * boost::math::cdf(statistic, -std::abs(difference) / error)};
    };
    if (first.units == second.units) {
        std::vector<double> paired = second.without;
        std::ranges::transform(paired, first.without, paired.begin(), std::minus());
        return tested(jackknifeMargin(paired) / studentT95(paired.size() - 1), static_cast<double>(paired.size() - 1));
    }
    double variance = 0;
    double overDegrees = 0;
    for (const Replicated* side : {&first, &second}) {
        const std::size_t degrees = side->without.size() - 1;
        const double own = square(side->estimate().margin / studentT95(degrees));
        variance += own;
        overDegrees += square(own) / static_cast<double>(degrees);
    }
    return tested(std::sqrt(variance), square(variance) / overDegrees);
}

} // namespace drover
