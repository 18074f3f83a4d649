#pragma once

#include "analysis/calibrate/calibrate_settings.h"
#include "analysis/calibrate/objective.h"

namespace drover {

struct FittedValue {
    std::string key;
    double value = 0;
    Range searched;
    /// The lesser rise of the cost when it alone moves a quarter of its range either way; NaN if that was not tried.
    double rise = missing;
    /// Its interval is narrower than half of `searched`, also on the scale of the search, and it is at no bound.
    bool pinned = false;
    bool atBound = false;             ///< it lies at an end of `searched`, or its interval all but reaches one
    Range interval{missing, missing}; ///< holds 90 % of the plausible values
    double realValue = 0;             ///< in the recording's units, that is, times the model's scales
    Range realInterval{missing, missing};
    std::string unit;
    std::string label;
};

/// The cost after some evaluations.
struct Generation {
    double evaluations = 0;
    double best = 0;
    double median = 0;
};

/// Two values that the recording fixes together better than apart.
struct TradeOff {
    std::size_t first = 0;
    std::size_t second = 0;
    double correlation = 0; ///< of their places in their ranges
};

struct ModelFit {
    Scenario scenario; ///< adapted to the target, with the fitted numbers, the law's input and the plausible herds
    std::vector<FittedValue> values;
    std::vector<std::string> idle;   ///< keys that have no effect in this recording, and so were left alone
    std::vector<Generation> history; ///< of the search
    bool interrupted = false;
    std::vector<Generation> rounds;  ///< of finding the intervals
    Rows draws;                      ///< plausible sets of the values
    std::vector<TradeOff> tradeOffs; ///< strongest first

    std::size_t evaluations() const {
        return static_cast<std::size_t>((rounds.empty() ? history : rounds).back().evaluations);
    }
};

enum class Effort : std::uint8_t {
    search, ///< only the first answer, which serves to judge the method on a fold
    full,
};

/// Fits the scenario's model, and the law's input if there is a law. An interruption of `progress` ends the work with
/// what it has. Throws Error if the target is too short.
ModelFit fitModel(const Scenario& scenario, const Target& target, Objective objective,
                  const CalibrateSettings& settings, Effort effort, Progress& progress);

} // namespace drover
