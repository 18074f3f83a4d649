#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/sim/scenario.h"

namespace drover {

/// One kind of herd that the dogs have to manage.
struct HerdKind {
    std::string name;    ///< for after "the", such as "learned herd"
    Scenario scenario;   ///< the task with this herd: as many animals, on the same field, for as long
    std::string realism; ///< how real it was judged to be, as what follows its name
    double auc = missing;
};

/// The herd of `task`, then each other one among `fitted`. If that makes only one and `withBuiltIn`, a built-in herd
/// is added. Throws Error if the first says nothing about dogs. Any other that cannot serve is left out with a warning.
std::vector<HerdKind> herdKindsFor(const Scenario& task, std::span<const Scenario> fitted, bool withBuiltIn,
                                   Warnings& warnings, Progress& progress);

} // namespace drover
