#include "core/sim/scenario_migration.h"

#include <algorithm>

namespace drover {

bool hasKeyFrom(const std::vector<Assignment>& values, const std::string& start) {
    return std::ranges::any_of(values, [&](const Assignment& one) { return one.key.starts_with(start); });
}

void migrateLawFrom1(std::vector<Assignment>& values, const std::string& prefix) {
    const std::string estimator = prefix + "measured_with.";
    if (hasKeyFrom(values, estimator) && !hasKeyFrom(values, estimator + "orientation"))
        values.push_back({estimator + "orientation", "velocity"});
}

void migrateScenarioFrom1(std::vector<Assignment>& values, const std::string& prefix) {
    migrateLawFrom1(values, prefix + "law.");
    if (!hasKeyFrom(values, prefix + "dogs.recorded")) values.push_back({prefix + "dogs.recorded", "replay"});
}

} // namespace drover
