#pragma once

#include "analysis/fit/fitted_herd.h"
#include "analysis/recording/recording.h"

#include <functional>

namespace drover {

struct FitOrder {
    std::string method; ///< empty for the best of those that suit the data
    Scenario start;     ///< the user's own, with the seed
    Settings settings;
    /// Is shown a herd as soon as there is one, and then the one that was chosen, before its last fit.
    std::function<void(const Scenario&)> show;
};

/// The keys that `fitHerd` reads for a method, or for any.
Catalog fitParameters(const std::string& method);
/// The one of them that names the held-out trials: a method's own if it has one that is given, else fit.hold_out.
std::string holdOutKeyOf(const std::string& method, const Settings& settings);

/// Fits by each method without each fold, judges them all alike on what was held out, and fits the best to everything.
/// An interruption of `progress` keeps the best so far. Throws UsageError for a wrong setting, and Error, with the
/// causes, if no method can fit the recording.
FittedHerd fitHerd(const Recording& recording, const FitOrder& order, Progress& progress);

} // namespace drover
