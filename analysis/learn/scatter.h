#pragma once

#include "core/base/statistics.h"

#include <array>

namespace drover {

/// How far one decision fell from the regression.
struct Scatter {
    double size = 0;
    std::array<double, 5> covariates{}; ///< the last is the logarithm of the density
    std::size_t unit = 0;
};

/// Regresses the logarithm of the size on the covariates. Returns the weight of the density, and the share by which it
/// lowers the squared error in units that are held out.
std::pair<double, Estimate> effectOfDensity(std::span<const Scatter> scatter, std::size_t units);

} // namespace drover
