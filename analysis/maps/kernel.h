#pragma once

#include "analysis/recording/raster.h"

#include <span>

namespace drover {

/// Replaces each value of a grid by Σ exp(−d² / 2σ²) × value over all cells. The distance d and `sigma` are in cells.
void sumByKernel(std::span<double> values, const MapGrid& grid, double sigma);

/// A value that was observed in a cell of a grid.
struct CellValue {
    std::uint32_t cell = 0;
    std::uint32_t block = 0; ///< of time; values of different blocks are taken to be independent
    double value = 0;
};

struct Bandwidth {
    double sigma = 1;          ///< cells
    bool beatsTheMean = false; ///< it predicts held-out blocks better than one value for all places, beyond chance
};

/// In cells. Under it, a map is all but level.
inline double widestKernelOn(const MapGrid& grid) {
    return std::max({4, grid.width, grid.height}) / 4.0;
}

/// The Gaussian kernel, from the `narrowest` up, whose local mean (Nadaraya–Watson) has the least squared error in
/// five-fold cross-validation over blocks. Where a fold has no data near, it predicts the overall mean, which weighs as
/// `priorCount` values.
Bandwidth crossValidatedBandwidth(std::span<const CellValue> observed, const MapGrid& grid, double narrowest,
                                  double priorCount);

} // namespace drover
