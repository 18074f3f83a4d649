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

/// The share of pairs in which the value from `higher` is the higher one, a tie counting half. Leaves out NaN.
double shareHigher(std::vector<double> lower, std::span<const double> higher);

/// NaN where a window lacks it.
std::vector<double> featureOf(std::span<const Window> windows, std::size_t feature);

/// How many independent values a series in time is worth, at least 1: its length over its integrated autocorrelation
/// time, less the 5 that even a random walk may seem to have.
double independentValuesIn(std::span<const double> series);

/// A forest's AUC on these windows, with its interval. Successive windows are alike, and two runs of one herd differ
/// for as long as its slowest measures last, so the interval is that of the stretches that are really independent.
/// `jackknifeMargin` is its least half-width.
Auc withInterval(double value, double jackknifeMargin, const WindowSets& judged);

} // namespace drover
