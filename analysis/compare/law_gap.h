#pragma once

#include "analysis/law/fit.h"

#include <array>
#include <span>
#include <string>

namespace drover {

/// How far a second law lies from a first, where the first set's animals are loose and where they are dense.
struct LawGap {
    std::array<double, 2> densities{missing, missing}; ///< the first set's 10th and 90th percentiles
    std::array<double, 2> first{missing, missing};     ///< degrees of spread at those
    std::array<double, 2> second{missing, missing};
    std::array<double, 2> margins{missing, missing}; ///< of the differences, for 95 %

    bool ofOneRun = false; ///< the second is one simulated run, set against a real herd
    bool isFitted = false; ///< the second herd was fitted to the data of the first law

    /// `others` are the laws of one set, or of several seeds of a simulation, whose mean is taken.
    static LawGap of(const Fit& law, std::span<const Sample> samples, std::span<const Fit> others);

    bool exists() const { return !std::isnan(largest()); }
    double largest() const { return std::max(std::abs(second[0] - first[0]), std::abs(second[1] - first[1])); }
    /// By more than chance and than a few degrees, or in its direction.
    bool differs() const;
    /// `sides` are the words for the two herds.
    std::string sentence(const std::array<std::string, 2>& sides) const;
};

} // namespace drover
