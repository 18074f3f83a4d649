#pragma once

#include "core/sim/scenario.h"

namespace drover {

/// How many other herds a scenario holds that fit its recording about as well as its own.
std::size_t plausibleHerdCount(const Scenario& scenario);

/// `scenario` with the herd of that index, from 0. A key that is `held`, or that was changed after the fit, stays.
Scenario plausibleHerd(Scenario scenario, std::size_t index, std::span<const std::string> held = {});

/// `fitted`, which now holds the numbers in which `others` differ from it.
Scenario withPlausibleHerds(Scenario fitted, std::span<const Scenario> others);

} // namespace drover
