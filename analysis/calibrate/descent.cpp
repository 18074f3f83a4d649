#include "analysis/calibrate/descent.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <Eigen/Dense>

#include <algorithm>
#include <optional>

namespace drover {
namespace {

constexpr Eigen::Index mostDescentRounds = 16;
constexpr double lastWidth = 0.06;
constexpr double slopeMemory = 0.8; // the weight that a round keeps with each later one
constexpr double damping = 0.15;    // the cost of a step across the whole range, in squared misfits

/// How each misfit changes with each place, from the differences within the rounds so far.
class JacobianEstimate {
public:
    JacobianEstimate(Eigen::Index places, Eigen::Index misfits)
        : squares_(Eigen::MatrixXd::Zero(places, places)), products_(Eigen::MatrixXd::Zero(places, misfits)) {}

    void add(const Eigen::MatrixXd& points, const Eigen::MatrixXd& misfits) {
        const Eigen::MatrixXd offsets = points.rowwise() - points.colwise().mean();
        squares_ = slopeMemory * squares_ + offsets.transpose() * offsets;
        products_ = slopeMemory * products_ + offsets.transpose() * misfits;
    }

    /// A row for each place.
    Eigen::MatrixXd matrix() const {
        Eigen::MatrixXd normal = squares_;
        normal.diagonal().array() += square(lastWidth);
        return normal.ldlt().solve(products_);
    }

private:
    Eigen::MatrixXd squares_;
    Eigen::MatrixXd products_;
};

/// Towards the least squares of the misfits. A place that would leave the cube stays, and the others make up for it.
Eigen::VectorXd stepOfDescent(const Eigen::VectorXd& centre, Eigen::MatrixXd slopes, const Eigen::VectorXd& misfits) {
    const Eigen::VectorXd downhill = -slopes * misfits;
    for (Eigen::Index d = 0; d < centre.size(); ++d)
        if (downhill[d] > 0 ? centre[d] >= 1 : centre[d] <= 0) slopes.row(d).setZero();
    Eigen::MatrixXd curvature = slopes * slopes.transpose();
    curvature.diagonal().array() += damping;
    return -curvature.ldlt().solve(slopes * misfits);
}

} // namespace

Point descend(const Descent& descent) {
    const auto count = std::ssize(descent.start);
    const auto simulations = static_cast<Eigen::Index>(descent.simulations);
    const Eigen::Index rounds = std::clamp<Eigen::Index>(simulations / (2 * count), 1, mostDescentRounds);
    const Eigen::Index inARound = simulations / rounds;
    Eigen::VectorXd centre = Eigen::Map<const Eigen::VectorXd>(descent.start.data(), count);
    std::optional<JacobianEstimate> slopes;
    for (Eigen::Index round = 0; round < rounds; ++round) {
        const double progress = static_cast<double>(round) / static_cast<double>(rounds);
        const double width = descent.firstWidth * std::pow(lastWidth / descent.firstWidth, progress);
        Eigen::MatrixXd points(inARound, count);
        std::vector<Misfits> found(static_cast<std::size_t>(inARound));
        forEachTask(found.size(), [&](std::size_t task) {
            const auto run = static_cast<Eigen::Index>(task);
            Random random(descent.seed, round * inARound + run, 3, Purpose::analysis);
            Point point(descent.start.size());
            for (Eigen::Index d = 0; d < count; ++d)
                points(run, d) = point[d] = std::clamp(centre[d] + (random.chance(0.5) ? width : -width), 0.0, 1.0);
            found[task] = descent.simulate(point, round * inARound + run);
        });
        Eigen::MatrixXd misfits(inARound, std::ssize(found[0]));
        std::vector<double> sizes;
        for (Eigen::Index run = 0; run < inARound; ++run) {
            misfits.row(run) = Eigen::Map<const Eigen::VectorXd>(found[run].data(), misfits.cols());
            sizes.push_back(misfits.row(run).cwiseAbs().mean());
        }
        if (!slopes) slopes.emplace(count, misfits.cols());
        slopes->add(points, misfits);
        const Eigen::MatrixXd plane = slopes->matrix();
        const Eigen::RowVectorXd atCentre =
            misfits.colwise().mean() + (centre.transpose() - points.colwise().mean()) * plane;
        const Eigen::VectorXd step = stepOfDescent(centre, plane, atCentre.transpose());
        // The plane holds only near the cloud. Later steps are shorter, so that the noise of several rounds averages
        // out.
        const double share = std::min(1.0, 1.3 - progress) / std::max(1.0, step.cwiseAbs().maxCoeff() / (1.5 * width));
        centre = (centre + share * step).cwiseMax(0).cwiseMin(1);
        std::ranges::sort(sizes);
        if (!descent.watch(sizes)) break;
    }
    return {centre.begin(), centre.end()};
}

} // namespace drover
