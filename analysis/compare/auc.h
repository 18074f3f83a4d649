#pragma once

#include "analysis/compare/features.h"

#include <span>
#include <vector>

namespace drover {

/// Of the first set, then of the second; each in the order of time.
using WindowSets = std::array<std::vector<Window>, 2>;

/// How well two sets are told apart: the area under the ROC curve, which is 0.5 by chance and 1 if never wrong.
struct Auc {
    double value = missing;
    Range interval{missing, missing}; ///< 95 %, allowing for the best of three tests being taken
    double independent = 0;           ///< how many independent stretches the poorer set is worth
    std::vector<double> ofFold;
};

/// Mann and Whitney's U / (m n), which is the AUC (Hanley and McNeil 1982): the share of pairs in which the value from
/// `higher` is the higher one, a tie counting half. Leaves out NaN.
double mannWhitneyAuc(std::vector<double> lower, std::span<const double> higher);

/// NaN where a window lacks it.
std::vector<double> featureOf(std::span<const Window> windows, std::size_t feature);

/// The effective sample size of a series in time, at least 1: n / (1 + 2 Σ ρ), less the 5 that even a random walk may
/// seem to have. The autocorrelations ρ are of the ranks, and are summed until one is not positive.
double independentValuesIn(std::span<const double> series);

/// A forest's AUC on these windows, with Newcombe's (2006) score interval at the effective sample sizes, as successive
/// windows are alike. `jackknifeMargin` is its least half-width. Where a single feature shows a higher lower limit, the
/// limit is raised to that, and so is the value if it lies below.
Auc withInterval(double value, double jackknifeMargin, const WindowSets& judged);

} // namespace drover
