#pragma once

#include "core/sim/scenario.h"

namespace drover {

/// Equal for scenarios whose animals follow the same rule with the same numbers, however many they are, and wherever.
std::string fingerprintOfHerd(const Scenario& scenario);

/// The scenario's own, without a finding if its herd has been changed since that was made.
Judgement judgementOf(const Scenario& scenario);

/// How real its herd was judged to be, as what follows the herd's name, such as "was never judged".
std::string realismInWords(const Scenario& scenario);

} // namespace drover
