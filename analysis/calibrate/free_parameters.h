#pragma once

#include "core/sim/scenario.h"

namespace drover {

/// A number that is fitted, as a place from 0 to 1 in its range: evenly in the logarithm if that is positive.
struct FreeParameter {
    std::string key;
    Range range;
    double start = 0.5;
    Unit unit;
    double knee = 0; ///< of a range from zero: it is even below about this value, and in the logarithm above

    double valueAt(double place) const;
    double placeOf(double value) const;
};

/// The numbers of the scenario's model that can be fitted.
Catalog fittableParameters(const Scenario& scenario);
/// The keys of those that are fitted unless the user names others. Of weights of which only the ratios matter, one is
/// left out.
std::vector<std::string> usuallyFitted(const Scenario& scenario);

/// For the comma-separated `keys`, or for the usual ones if there are none. Throws UsageError.
std::vector<FreeParameter> freeParametersOf(const Scenario& scenario, std::string_view keys);

} // namespace drover
