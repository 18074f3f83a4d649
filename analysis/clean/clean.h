#pragma once

#include "analysis/clean/clean_settings.h"
#include "analysis/clean/edit_text.h"
#include "analysis/recording/recording.h"
#include "core/base/progress.h"

namespace drover {

/// Follows the recipe, in this order: lone fixes, a common clock, id edits, time, region, cuts, filling, smoothing,
/// resampling. Then flags what may still be wrong, and says what was left out. Throws Error if nothing is left.
/// `edits` stand for those of the settings.
Recording cleaned(Recording recording, const CleanSettings& settings, std::span<const TrackEdit> edits,
                  Progress& progress);

} // namespace drover
