#pragma once

#include "core/base/statistics.h"
#include "core/base/vec2.h"

#include <array>

namespace drover {

/// What a rule left unexplained of one decision.
struct Residual {
    Vec2 change; ///< x along the course, and y across it
    std::array<double, 5> covariates{};
    std::size_t unit = 0;
};

/// Noise whose standard deviation along one axis is `size` times the exponential of the weighted covariates.
struct NoiseFit {
    double size = 0;
    std::array<double, 5> slopes{};
    double alongShare = 0.5;
    double spread =
        0; ///< the standard deviation of the logarithm of a further random factor, which is 0 for normal noise

    double sizeAt(const Residual& residual) const;
};

/// By maximum likelihood, with the first `covariates` of them.
NoiseFit fitNoise(std::span<const Residual> residuals, std::size_t covariates);

/// The share by which the last covariate lowers the variance that is left unexplained in held-out units, by their
/// likelihood.
Estimate gainOfLastCovariate(std::span<const Residual> residuals);

} // namespace drover
