#pragma once

#include "analysis/compare/auc.h"
#include "core/base/progress.h"

namespace drover {

/// The windows of two sets. The second may be another for each fold: a simulation of what was fitted without it.
struct ClassifierData {
    std::uint32_t folds = 0;
    std::vector<Window> first;
    std::vector<std::vector<Window>> seconds; ///< one for all folds, or one for each

    const std::vector<Window>& secondIn(std::uint32_t fold) const { return seconds[fold % seconds.size()]; }
    /// Each window in the fold that holds it out.
    WindowSets heldOut() const;
};

/// A classifier two-sample test (Lopez-Paz and Oquab 2017): the cross-validated AUC of random forests (Breiman 2001).
/// Each fold has a forest of its own, which learns from the rest of the first set and of that fold's second. NaN with
/// too few windows.
Auc aucOf(const ClassifierData& dataset, Progress& progress);

} // namespace drover
