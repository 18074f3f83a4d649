#pragma once

#include "analysis/recording/footage_link.h"
#include "core/base/parameter.h"

namespace drover {

/// Takes from `files` those that are about the ground and not the animals: a GIS file of fences, one picture, and the
/// small files that go with either. Returns the settings that name them. Throws UsageError if there are two of fences.
std::vector<Assignment> takeSiteFiles(Files& files);

} // namespace drover
