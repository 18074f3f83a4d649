#pragma once

#include "analysis/learn/interactions.h"

#include <array>

namespace drover {

/// How far one decision fell from the regression.
struct ResidualSize {
    double size = 0;
    std::array<double, 6> covariates{}; ///< the last is the logarithm of the density

    static ResidualSize of(double size, const Circumstances& seen, const TermScales& scales);
};

/// Regresses the logarithm of the size on the covariates. Returns the weight of the density, and the test of it in
/// units that are held out.
std::pair<double, TopicTest> effectOfDensity(std::span<const std::vector<ResidualSize>> byUnit);

} // namespace drover
