#include "analysis/law/power.h"

#include "core/base/text.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <fmt/format.h>

namespace drover {
namespace {

constexpr double targetPower = 0.8; ///< by convention (Cohen 1988)

/// The least positive number at which a rising `chance` is enough, to a thousandth.
double leastReachingPower(const std::function<double(double)>& chance) {
    Range logarithm{-20, 20};
    while (logarithm.size() > 1e-3)
        (chance(std::exp(logarithm.middle())) >= targetPower ? logarithm.high : logarithm.low) = logarithm.middle();
    return std::exp(logarithm.high);
}

} // namespace

std::optional<Power> Power::of(const Analysis& pilot) {
    return pilot.law && pilot.law->change().margin > 0 ? std::optional(Power(pilot)) : std::nullopt;
}

Power::Power(const Analysis& pilot)
    : areTrials_(pilot.units.areTrials), units_(static_cast<double>(pilot.units.count)),
      duration_(pilot.units.duration), leastUnit_(JackknifeUnits::fewestCorrelationTimes * pilot.correlationTime),
      error_(pilot.law->change().margin / studentT95(pilot.units.count - 1)) {
    if (areTrials_) return;
    // Blocks that are short beside the correlation time show only this share of the variance of long ones.
    const double blockLength = duration_ / units_ / pilot.correlationTime;
    error_ /= std::sqrt(1 + std::expm1(-blockLength) / blockLength);
}

double Power::powerAt(double effect, double times) const {
    constexpr int parts = 10;
    const boost::math::students_t statistic(std::max(1.0, (areTrials_ ? units_ * times : units_) - 1));
    const double threshold = boost::math::quantile(statistic, 0.975);
    double chance = 0;
    for (int part = 0; part < parts; ++part) {
        const double shown =
            boost::math::quantile(boost::math::chi_squared(units_ - 1), (part + 0.5) / parts) / (units_ - 1);
        chance += boost::math::cdf(statistic, effect * std::sqrt(times * shown) / error_ - threshold) / parts;
    }
    return chance;
}

Power::Amount Power::neededFor(double effect) const {
    const double times = leastReachingPower([&](double one) { return powerAt(effect, one); });
    if (!areTrials_) return {missing, std::max(times * duration_, units_ * leastUnit_)};
    const double trials = std::max<double>(JackknifeUnits::fewestTrials, std::ceil(times * units_));
    return {trials, trials * std::max(duration_ / units_, leastUnit_)};
}

double Power::smallestFound() const {
    return leastReachingPower([&](double effect) { return powerAt(effect, 1); });
}

std::string Power::sentence(double effect, const std::string& timeUnit) const {
    const Amount needed = neededFor(effect);
    std::string advice =
        "record about " +
        (areTrials_ ? fmt::format("{} trials of {} each", withCommas(static_cast<std::size_t>(needed.trials)),
                                  durationInWords(needed.duration / needed.trials, timeUnit))
                    : durationInWords(needed.duration, timeUnit) + " of this herd");
    if (needed.duration <= 1.001 * duration_) advice += ", so you have enough";
    if (needed.duration > 1000 * duration_) advice = "you would need over a thousand times as much data";
    return fmt::format("To find a change of {}° between the loosest and the densest tenth in four cases of five, {}. "
                       "With its {}, this recording would find a change of {}°.",
                       rounded(effect), advice,
                       areTrials_ ? counted(static_cast<std::size_t>(units_), "trial")
                                  : durationInWords(duration_, timeUnit),
                       rounded(smallestFound(), 2));
}

} // namespace drover
