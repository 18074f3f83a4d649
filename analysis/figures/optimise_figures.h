#pragma once

#include "analysis/figures/figure.h"
#include "analysis/optimise/optimisation.h"

namespace drover {

/// The winner and its rivals on fresh seeds, once it is confirmed; then the score of every candidate.
std::vector<Figure> optimiseFigures(const Optimisation& made);

} // namespace drover
