#pragma once

#include "analysis/recording/recording.h"

namespace drover {

/// The tracks of its footage, before any edit, that release 0.2.0 kept beside a study; none if they are not there
/// whole. Only the tracks and their tie to the footage are filled in.
std::optional<Recording> tracksKeptBesideFormat1(const std::filesystem::path& studyFile);

} // namespace drover
