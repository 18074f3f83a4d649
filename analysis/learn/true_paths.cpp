#include "analysis/learn/true_paths.h"

#include <Eigen/SparseCholesky>

namespace drover {
namespace {

constexpr std::size_t changesEachSide = 2; ///< over which their variance is taken

/// The least squares problem, as its normal equations.
class PathEquations {
public:
    PathEquations(std::size_t points, Random& random)
        : sums_(Eigen::MatrixX2d::Zero(static_cast<Eigen::Index>(points), 2)), random_(random) {}

    /// The points from `first` on, weighted by `weights`, add up to `value` with a normal error of that variance.
    void add(std::size_t first, std::initializer_list<double> weights, Vec2 value, double variance) {
        value += std::sqrt(variance) * random_.normalPair();
        for (auto row = static_cast<int>(first); const double one : weights) {
            sums_.row(row) += one / variance * Eigen::RowVector2d(value.x, value.y);
            for (auto column = static_cast<int>(first); const double other : weights)
                products_.emplace_back(row, column++, one * other / variance);
            ++row;
        }
    }

    Eigen::MatrixX2d solve() const {
        Eigen::SparseMatrix<double> matrix(sums_.rows(), sums_.rows());
        matrix.setFromTriplets(products_.begin(), products_.end());
        return Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>, Eigen::Lower, Eigen::NaturalOrdering<int>>(matrix)
            .solve(sums_);
    }

private:
    std::vector<Eigen::Triplet<double>> products_;
    Eigen::MatrixX2d sums_;
    Random& random_;
};

/// An animal that only creeps enters and leaves a cell of the grid by single steps. One that does not has stood.
std::vector<bool> standsIn(std::span<const Vec2> seen, Vec2 grid) {
    std::vector<bool> stands(seen.size());
    const auto leaps = [&](std::size_t to) {
        return to > 0 && to < seen.size() &&
               (std::abs(seen[to].x - seen[to - 1].x) > 1.5 * grid.x ||
                std::abs(seen[to].y - seen[to - 1].y) > 1.5 * grid.y);
    };
    for (std::size_t first = 0, end = 1; end <= seen.size() && grid.x > 0; ++end) {
        if (end < seen.size() && seen[end] == seen[first]) continue;
        for (std::size_t held = first + 1; held < end; ++held) stands[held] = leaps(first) || leaps(end);
        first = end;
    }
    return stands;
}

} // namespace

std::vector<Vec2> drawTruePath(std::span<const Vec2> seen, const RecordingFaults& faults, Random& random) {
    std::vector<Vec2> path(seen.begin(), seen.end());
    const double jitter = square(faults.jitter) * (1 - faults.outlierVarianceShare);
    if (seen.size() < 3 || !(jitter > 0)) return path;
    const auto changeAt = [&](std::size_t first) { return seen[first + 2] - 2 * seen[first + 1] + seen[first]; };
    const std::vector<bool> stands = standsIn(seen, faults.rounding);
    const double slight = 1e-3 * jitter;

    // The unknowns are the errors, which keeps the numbers small.
    PathEquations equations(seen.size(), random);
    for (std::size_t i = 0; i < seen.size(); ++i) {
        equations.add(i, {1}, {}, stands[i] ? 1e3 * jitter : jitter); // a position that is held is seen only once
        if (stands[i]) equations.add(i - 1, {-1, 1}, {}, slight / 100);
        if (i + 2 >= seen.size()) continue;
        const std::size_t first = i - std::min(i, changesEachSide);
        const std::size_t end = std::min(i + changesEachSide + 1, seen.size() - 2);
        double variance = 0;
        for (std::size_t near = first; near < end; ++near)
            variance += lengthSquared(changeAt(near)) / 2 / static_cast<double>(end - first);
        // Jitter adds 6 times its variance to that of a change. Some is always left to the animal.
        equations.add(i, {1, -2, 1}, changeAt(i), std::max(variance - 6 * jitter, variance / 20 + slight));
    }
    const Eigen::MatrixX2d errors = equations.solve();
    for (Eigen::Index i = 0; i < errors.rows(); ++i) path[i] -= {errors(i, 0), errors(i, 1)};
    return path;
}

} // namespace drover
