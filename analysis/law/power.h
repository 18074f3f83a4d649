#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// How much recording like a pilot would find an effect in four cases of five. An effect is the change of the line in
/// degrees between the loosest and the densest tenth of the samples. It is found if its interval excludes zero.
class Power {
public:
    struct Amount {
        double trials = missing; ///< NaN if the pilot is counted in blocks of time
        double duration = missing;
    };

    /// None without a law that has an interval.
    static std::optional<Power> of(const Analysis& pilot);

    /// The power with so many `times` the pilot's data: F(effect √times / SE − t(0.975)), where F is Student's
    /// distribution, shifted in place of the noncentral one. It is averaged over the χ² distribution of the pilot's
    /// SE².
    double powerAt(double effect, double times) const;
    /// No less than a firm verdict needs.
    Amount neededFor(double effect) const;
    /// The minimum detectable effect, at a power of 80 %, of as much data as the pilot.
    double smallestFound() const;
    std::string sentence(double effect, const std::string& timeUnit) const;

private:
    explicit Power(const Analysis& pilot);

    bool areTrials_;
    double units_;
    double duration_;
    double leastUnit_; ///< the duration that a unit needs
    double error_;     ///< the standard error of the effect in the pilot
};

} // namespace drover
