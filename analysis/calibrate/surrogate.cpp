#include "analysis/calibrate/surrogate.h"

#include <Eigen/Cholesky>

#include <limits>

namespace drover {

Surrogate::Surrogate(const Eigen::MatrixXd& points, const Eigen::MatrixXd& outputs) : middle_(points.colwise().mean()) {
    const Eigen::MatrixXd terms = termsOf(points);
    const Eigen::MatrixXd squares = terms.transpose() * terms;
    const Eigen::ArrayXd spreads = (outputs.rowwise() - outputs.colwise().mean()).colwise().norm().array() + 1e-12;
    double least = std::numeric_limits<double>::infinity();
    for (const double ridgePenalty : {0.01, 0.05, 0.25, 1.5, 1e3}) {
        Eigen::VectorXd penalties = Eigen::VectorXd::Constant(terms.cols(), ridgePenalty);
        penalties.head(1 + points.cols()).setConstant(1e-4);
        const Eigen::LLT<Eigen::MatrixXd> factors(squares + Eigen::MatrixXd(penalties.asDiagonal()));
        const Eigen::MatrixXd coefficients = factors.solve(terms.transpose() * outputs);
        const Eigen::ArrayXd leverages = factors.matrixL().solve(terms.transpose()).colwise().squaredNorm();
        const Eigen::MatrixXd errors = (outputs - terms * coefficients).array().colwise() / (1 - leverages);
        const double size = (errors.colwise().norm().transpose().array() / spreads).square().sum();
        if (size >= least) continue;
        least = size;
        coefficients_ = coefficients;
        // This divisor leaves the inverse unbiased.
        noise_ = errors.transpose() * errors /
                 static_cast<double>(std::max<Eigen::Index>(1, errors.rows() - errors.cols() - 2));
    }
}

Eigen::MatrixXd Surrogate::termsOf(const Eigen::MatrixXd& points) const {
    const Eigen::Index inputs = points.cols();
    Eigen::MatrixXd terms(points.rows(), (inputs + 1) * (inputs + 2) / 2);
    terms.col(0).setOnes();
    terms.middleCols(1, inputs) = points.rowwise() - middle_;
    Eigen::Index next = 1 + inputs;
    for (Eigen::Index a = 1; a <= inputs; ++a)
        for (Eigen::Index b = 1; b <= a; ++b) terms.col(next++) = terms.col(a).cwiseProduct(terms.col(b));
    return terms;
}

} // namespace drover
