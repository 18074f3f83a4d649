#include "analysis/law/least_squares.h"

#include <Eigen/QR>

namespace drover {

std::optional<LineFit> fitLine(std::span<const Vec2> points) {
    if (points.size() < 2) return std::nullopt;
    const auto count = static_cast<Eigen::Index>(points.size());
    Eigen::VectorXd x(count);
    Eigen::VectorXd y(count);
    for (Eigen::Index i = 0; i < count; ++i) {
        x[i] = points[static_cast<std::size_t>(i)].x;
        y[i] = points[static_cast<std::size_t>(i)].y;
    }
    if (x.maxCoeff() - x.minCoeff() <= 1e-9 * x.cwiseAbs().maxCoeff()) return std::nullopt;
    // Centring takes the intercept out of the problem, so that it is well conditioned in any unit.
    const Vec2 mean{x.mean(), y.mean()};
    x.array() -= mean.x;
    y.array() -= mean.y;
    const double slope = Eigen::HouseholderQR<Eigen::MatrixXd>(x).solve(y)[0];
    const double r = y.norm() > 0 ? std::clamp(slope * x.norm() / y.norm(), -1.0, 1.0) : missing;
    return LineFit{{mean.y - slope * mean.x, slope}, r};
}

} // namespace drover
