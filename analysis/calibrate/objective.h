#pragma once

#include "analysis/calibrate/posterior.h"
#include "analysis/evidence/target.h"

#include <functional>

namespace drover {

/// What a search by simulation tries to match. Each function runs an adapted scenario once, with a seed.
struct Objective {
    /// For an evolutionary search. If it is empty, the mean misfits are brought towards zero by least squares.
    std::function<double(const Scenario&, std::uint64_t)> cost;
    std::function<Misfits(const Scenario&, std::uint64_t)> misfits;
    /// How the misfits depend on which trials were recorded: see Inference.
    std::function<std::vector<Misfits>()> jackknifeDeviations;
    /// The first two misfits are the law's, at the target's anchors, and are to be met and not traded against the rest.
    bool leadsWithLaw = false;
};

/// The distributions of some group measures, and with "law" among them the density law. The cost is the mean of
/// ln(1 + distance), so that one hopeless measure does not decide the fit. The misfits are four quantiles of each
/// measure less the recording's, in its standard deviations. `target` must outlive this. Throws UsageError.
Objective distributionObjective(const Target& target, std::vector<std::string> measures);

} // namespace drover
