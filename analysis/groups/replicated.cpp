#include "analysis/groups/replicated.h"

#include "analysis/law/jackknife.h"

#include <boost/math/distributions/students_t.hpp>

namespace drover {

Estimate Replicated::estimate() const {
    return {value, without.size() > 1 ? jackknifeMargin(without) : missing};
}

Estimate differenceBetween(const Replicated& first, const Replicated& second) {
    const double difference = second.value - first.value;
    if (first.without.size() < 2 || second.without.size() < 2) return {difference};
    if (first.units == second.units) {
        std::vector<double> paired = second.without;
        std::ranges::transform(paired, first.without, paired.begin(), std::minus());
        return {difference, jackknifeMargin(paired)};
    }
    double variance = 0;
    double overDegrees = 0;
    for (const Replicated* side : {&first, &second}) {
        const std::size_t degrees = side->without.size() - 1;
        const double own = square(side->estimate().margin / studentT95(degrees));
        variance += own;
        overDegrees += square(own) / static_cast<double>(degrees);
    }
    if (!(overDegrees > 0) || !std::isfinite(overDegrees)) return {difference, variance == 0 ? 0 : missing};
    return {difference, boost::math::quantile(boost::math::students_t(square(variance) / overDegrees), 0.975) *
                            std::sqrt(variance)};
}

} // namespace drover
