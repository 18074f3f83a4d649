#pragma once

#include "core/base/range.h"

#include <QString>
#include <functional>
#include <span>
#include <vector>

namespace drover {

struct Tick {
    double at = 0;
    QString text; ///< may have several lines
};

/// All in one format, with as many decimals as the finest needs, and whatever the locale.
std::vector<Tick> ticksAt(std::span<const double> values);

/// Round ticks for an axis that is `length` pixels long, as many as fit well when each takes `roomFor` its text.
std::vector<Tick> roundTicks(const Range& range, bool logarithmic, double length,
                             const std::function<double(const QString&)>& roomFor, bool wholeNumbers = false);

/// How far along its axis a value lies, from 0 to 1.
double shareOf(double value, const Range& range, bool logarithmic);

} // namespace drover
