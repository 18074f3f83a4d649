#pragma once

#include <Eigen/Core>

namespace drover {

/// Stands in for a simulator near some points that it was run at: each output is a quadratic in the inputs.
/// Every matrix has a row for each point.
class Surrogate {
public:
    /// Ridge regression that shrinks the curvature, so that few points give a plane. The penalty is the one with the
    /// least leave-one-out error, from the residuals e / (1 − h) at leverage h (PRESS; Allen 1974).
    Surrogate(const Eigen::MatrixXd& points, const Eigen::MatrixXd& outputs);

    Eigen::MatrixXd at(const Eigen::MatrixXd& points) const { return termsOf(points) * coefficients_; }
    /// The covariance of its errors, each at a point that was left out: the seeds' noise, and what it cannot follow.
    const Eigen::MatrixXd& noise() const { return noise_; }

private:
    Eigen::MatrixXd termsOf(const Eigen::MatrixXd& points) const;

    Eigen::RowVectorXd middle_;
    Eigen::MatrixXd coefficients_;
    Eigen::MatrixXd noise_;
};

} // namespace drover
