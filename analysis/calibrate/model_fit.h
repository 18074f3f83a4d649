#pragma once

#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/calibrate/target.h"

namespace drover {

struct FittedValue {
    std::string key;
    double value = 0;
    Range searched;
    /// The lesser rise of the cost when it alone moves a quarter of its range either way; NaN if that was not tried.
    double rise = missing;
    bool pinned = false; ///< that rise stands out from the noise between seeds
};

/// The cost after some evaluations.
struct Generation {
    double evaluations = 0;
    double best = 0;
    double median = 0;
};
using SearchWatcher = std::function<void(const std::vector<Generation>&)>;

struct ModelFit {
    Scenario scenario; ///< adapted to the target, with the fitted numbers and the law's fitted input
    std::vector<FittedValue> values;
    std::vector<std::string> idle; ///< keys that have no effect in this recording, and so were left alone
    std::vector<Generation> history;
    bool interrupted = false;
};

/// Fits the scenario's model and the law's input. An interruption of `progress` ends the search with what it has.
ModelFit fitModel(const Scenario& scenario, const Target& target, const CalibrateSettings& settings,
                  const SearchWatcher& watch, Progress& progress);

} // namespace drover
