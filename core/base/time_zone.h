#pragma once

#include <optional>
#include <string>

namespace drover {

/// Seconds ahead of UTC in a zone such as "CEST" or "Europe/Zurich", when its clocks show `localSeconds` since 1970.
/// None for an unknown name.
std::optional<double> zoneOffset(const std::string& name, double localSeconds);

} // namespace drover
