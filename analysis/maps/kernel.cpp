#include "analysis/maps/kernel.h"

#include "core/base/statistics.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace drover {
namespace {

constexpr std::uint32_t kernelFolds = 5;

/// The sums of one fold, in each cell.
struct FoldSums {
    std::vector<double> counts;
    std::vector<double> values;
};

/// For each block, its squared error when it is predicted from the other folds; by their mean if `sigma` is 0.
std::vector<double> heldOutErrors(std::span<const CellValue> observed, std::vector<FoldSums> others,
                                  const MapGrid& grid, double sigma, double priorCount) {
    std::vector<double> means;
    for (FoldSums& sums : others) {
        means.push_back(std::reduce(sums.values.begin(), sums.values.end()) /
                        std::max(1.0, std::reduce(sums.counts.begin(), sums.counts.end())));
        for (std::vector<double>* one : {&sums.counts, &sums.values})
            if (sigma > 0) sumByKernel(*one, grid, sigma);
    }
    std::vector<double> errors(std::ranges::max(observed, {}, &CellValue::block).block + 1);
    for (const auto& [cell, block, value] : observed) {
        const FoldSums& sums = others[block % kernelFolds];
        const double mean = means[block % kernelFolds];
        errors[block] += square(
            value - (sigma > 0 ? (sums.values[cell] + priorCount * mean) / (sums.counts[cell] + priorCount) : mean));
    }
    return errors;
}

} // namespace

void sumByKernel(std::span<double> values, const MapGrid& grid, double sigma) {
    cv::Mat1d kernel = cv::getGaussianKernel(2 * cvCeil(4 * sigma) + 1, sigma);
    kernel /= kernel(kernel.rows / 2);
    cv::Mat1d cells(grid.height, grid.width, values.data());
    cv::sepFilter2D(cells, cells, CV_64F, kernel, kernel, {-1, -1}, 0, cv::BORDER_CONSTANT);
}

Bandwidth crossValidatedBandwidth(std::span<const CellValue> observed, const MapGrid& grid, double narrowest,
                                  double priorCount) {
    std::vector others(kernelFolds, FoldSums{std::vector<double>(grid.size()), std::vector<double>(grid.size())});
    for (const auto& [cell, block, value] : observed)
        for (std::uint32_t fold = 0; fold < kernelFolds; ++fold) {
            if (fold == block % kernelFolds) continue;
            ++others[fold].counts[cell];
            others[fold].values[cell] += value;
        }
    Bandwidth best;
    std::vector<double> ofBest;
    double least = infinity;
    // From the widest down, so that a tie goes to the smoother map.
    for (int step = static_cast<int>(2 * std::log2(widestKernelOn(grid))); std::exp2(step / 2.0) >= narrowest; --step) {
        const double sigma = std::exp2(step / 2.0);
        std::vector<double> errors = heldOutErrors(observed, others, grid, sigma, priorCount);
        if (const double total = std::reduce(errors.begin(), errors.end()); total < least) {
            least = total;
            best.sigma = sigma;
            ofBest = std::move(errors);
        }
    }
    best.beatsTheMean =
        !ofBest.empty() &&
        pairedDifference(heldOutErrors(observed, others, grid, 0, priorCount), ofBest).interval().low > 0;
    return best;
}

} // namespace drover
