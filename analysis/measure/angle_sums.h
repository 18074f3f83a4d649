#pragma once

#include "core/base/range.h"
#include "core/base/vec2.h"

#include <cstddef>

namespace drover {

/// Running sums of angles in radians, which can be added to and taken from each other. Results are in degrees.
struct AngleSums {
    double count = 0;
    Vec2 unitVectors;
    double angles = 0;
    double squares = 0;

    static AngleSums of(double angle) { return {1, direction(angle), angle, angle * angle}; }

    AngleSums& operator+=(const AngleSums& more) {
        return *this = {count + more.count, unitVectors + more.unitVectors, angles + more.angles,
                        squares + more.squares};
    }
    AngleSums operator-(const AngleSums& part) const {
        return {count - part.count, unitVectors - part.unitVectors, angles - part.angles, squares - part.squares};
    }

    /// The circular standard deviation, √(−2 ln R), R being the mean resultant length (Mardia and Jupp 2000). The unit
    /// vectors of `axial` angles are those of their doubles, and the result is halved.
    double spread(bool axial = false) const {
        if (!(count > 0)) return missing;
        return rootInDegrees(-2 * std::log(std::clamp(length(unitVectors) / count, 1e-6, 1.0))) / (axial ? 2 : 1);
    }
    /// The ordinary standard deviation, with n − 1.
    double standardDeviation() const {
        return count > 1 ? rootInDegrees((squares - angles * angles / count) / (count - 1)) : missing;
    }
    double meanAngle(bool axial) const {
        return count > 0 ? toDegrees(angleBetween({1, 0}, unitVectors)) / (axial ? 2 : 1) : missing;
    }

private:
    /// A variance as small as the rounding of the sums is zero, so that rounding cannot pass for an effect.
    static double rootInDegrees(double variance) { return variance > 1e-11 ? toDegrees(std::sqrt(variance)) : 0; }
};

} // namespace drover
