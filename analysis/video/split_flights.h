#pragma once

#include "analysis/recording/footage_link.h"
#include "analysis/video/video_settings.h"
#include "core/base/progress.h"

namespace drover {

/// The videos as flights, in their order. One continues another of its folder if it begins as that ends: by the
/// drone's clock, or by its first picture. One that cannot be read is a flight of its own.
std::vector<Files> flightsAmong(const Files& videos, VideosAre how, Progress& progress);

} // namespace drover
