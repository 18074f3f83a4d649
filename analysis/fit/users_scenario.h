#pragma once

#include "core/sim/scenario.h"

#include <string_view>

namespace drover {

/// The fitted herd and law in the user's own field, with their dogs and goal. If the recording has other units, those
/// are stretched as the herd's model was.
Scenario inUsersScenario(Scenario own, const Scenario& fitted);

/// `scenario` with those keys of `other` that start with `section`, but for how many animals there are and how far
/// apart they start.
Scenario withKeysOf(Scenario scenario, const Scenario& other, std::string_view section);

} // namespace drover
