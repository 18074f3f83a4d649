#pragma once

#include <Eigen/Core>

#include <cmath>
#include <span>

namespace drover {

using FloatArray = Eigen::Map<Eigen::ArrayXf>;

inline FloatArray arrayOf(std::span<float> values) {
    return {values.data(), std::ssize(values)};
}

/// The steps of AdamW (Loshchilov and Hutter 2019).
class Adam {
public:
    explicit Adam(std::size_t count) : mean_(Eigen::ArrayXf::Zero(static_cast<Eigen::Index>(count))), squares_(mean_) {}

    void step(std::span<float> values, const Eigen::ArrayXf& gradient, float rate, float decay) {
        constexpr float tiny = 1e-9F; // keeps the running means from becoming subnormal
        mean_ += 0.1F * (gradient + tiny - mean_);
        squares_ += 0.01F * (gradient.square() + tiny * tiny - squares_);
        weight_ += 0.01F * (1 - weight_);
        // Eigen's own square root differs between processors.
        const auto roots = (squares_ / weight_).unaryExpr([](float value) { return std::sqrt(value); });
        arrayOf(values) -= rate * (mean_ / (roots + 1e-7F) + decay * arrayOf(values));
    }

private:
    Eigen::ArrayXf mean_;
    Eigen::ArrayXf squares_;
    float weight_ = 0;
};

} // namespace drover
