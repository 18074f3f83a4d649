#pragma once

#include "analysis/figures/figure.h"
#include "analysis/sweep/sweep_statistics.h"

namespace drover {

/// Which of a sweep's axes are drawn. The runs are pooled over the others.
struct SweepView {
    std::string quantity;
    std::optional<std::size_t> across;
    std::optional<std::size_t> by;
    std::optional<std::pair<std::size_t, std::size_t>> only; ///< an axis, and the one level of it that counts

    /// The first two axes, and success if there is a goal.
    static SweepView usualFor(const SweepResults& results);
};

/// Curves, then a heatmap if two axes are drawn.
std::vector<Figure> sweepFigures(const SweepResults& results, const SweepView& view);
/// None if there is nothing to rank.
std::optional<Figure> rankingFigure(const SweepResults& results);
/// Those of success, time, splits and dog distance, and the ranking. With three axes, also success at each level of the
/// third.
std::vector<Figure> sweepFigures(const SweepResults& results);

} // namespace drover
