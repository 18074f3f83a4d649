#pragma once

#include "core/base/statistics.h"

#include <cstdint>

namespace drover {

/// A pooled value, and what it becomes as each independent unit is left out.
struct Replicated {
    double value = missing;
    std::vector<std::uint32_t> units; ///< rising
    std::vector<double> without;      ///< for each of them

    Estimate estimate() const;
};

struct TestedDifference {
    Estimate estimate;
    double p = missing; ///< two-sided
};

/// `second` less `first`, by a t test on jackknife standard errors. With the same units they are paired. Otherwise they
/// are taken as independent, with Welch and Satterthwaite's degrees of freedom, (Σ v)² / Σ (v² / (G − 1)), for
/// variances v from G units. There is no interval if either has a single unit.
TestedDifference differenceBetween(const Replicated& first, const Replicated& second);

} // namespace drover
