#pragma once

#include "analysis/evidence/evidence.h"
#include "analysis/fit/fitted_herd.h"

#include <span>

namespace drover {

/// Sets scenarios against the Evidence, all alike. Every run starts where its clip does, so a herd that is judged on a
/// late stretch of time has had all the time before it to go wrong.
///
/// `byFold` holds, for each of the first folds, what was fitted without it.
class Judge {
public:
    /// `evidence` must outlive this.
    Judge(const Evidence& evidence, int replicates, std::uint64_t seed, Progress& progress);

    Split split() const;
    Score fittedScore(const Scenario& scenario) const;
    Score heldOutScore(std::span<const Scenario> byFold) const;
    /// Without the law and the forecast, which only the herd that is kept needs.
    Realism realism(std::span<const Scenario> byFold) const;
    Forecast forecast(std::span<const Scenario> byFold) const;
    /// Gives `herd`, which has its realism, the recording's law and the mean of its own.
    void compareLaws(FittedHerd& herd) const;

private:
    const Evidence& evidence_;
    int replicates_;
    std::uint64_t seed_;
    Progress& progress_;
    Target whole_;
    std::optional<Target> fitted_;               ///< if that is not the whole
    std::vector<std::optional<Target>> heldOut_; ///< none for a fold that no simulation reaches
};

} // namespace drover
