#pragma once

#include "core/base/unit.h"
#include "core/tracks/tracks.h"

#include <array>
#include <string>

namespace drover {

/// One number that describes a herd in a window of time, or in one picture.
struct WindowFeature {
    std::string name;
    std::string label; ///< as part of a sentence
    Unit unit;
    bool reported = false; ///< in a comparison's sentence, besides what the classifier makes of it
    bool unseen = false;   ///< no method of fitting may match it, so that the judge has measures of its own

    std::string unitIn(const Units& units) const {
        return unit.dimension == Dimension() ? unit.symbol : units.labelOf(unit.dimension);
    }
};

/// The first so many are the plain measures of shape and motion, to which learned rules are adjusted.
inline constexpr std::size_t plainFeatureCount = 29;
inline constexpr std::size_t featureCount = 53;
const std::array<WindowFeature, featureCount>& windowFeatures();
std::size_t featureNamed(std::string_view name);

/// Some seconds of a herd, or one picture of it.
struct Window {
    std::array<double, featureCount> features{}; ///< NaN where it does not show one, such as the dog's without a dog
    std::uint32_t fold = 0;
    std::size_t frame = 0; ///< the index of its first
    std::uint32_t trial = 0;
    double followed = 1; ///< the share of the animals at its start that are seen throughout

    Window() { features.fill(missing); }
    /// By name, so that the table alone decides the order.
    void set(std::string_view name, double value) { features.at(featureNamed(name)) = value; }
    double operator[](std::string_view name) const { return features.at(featureNamed(name)); }
};

/// A running mean and standard deviation, which leaves out NaN.
struct RunningMoments {
    double count = 0;
    double sum = 0;
    double squares = 0;
    double cubes = 0;

    void add(double value) {
        if (!std::isnan(value))
            *this = {count + 1, sum + value, squares + square(value), cubes + square(value) * value};
    }
    double mean() const { return sum / count; }
    double sd() const { return count > 0 ? std::sqrt(std::max(0.0, squares / count - square(mean()))) : missing; }
    /// About zero, so it changes its sign with the values.
    double skewness() const { return cubes / count / std::pow(squares / count, 1.5); }
};

} // namespace drover
