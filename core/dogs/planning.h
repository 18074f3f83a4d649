#pragma once

#include "core/dogs/outlook.h"

namespace drover {

/// Model predictive control by random shooting. Tries changes to the dogs' courses on the sketch of the herd, and keeps
/// each that makes for a better outcome.
void improveCourses(const Outlook& outlook, std::vector<VelocityPlan>& courses);

} // namespace drover
