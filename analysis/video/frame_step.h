#pragma once

#include "analysis/video/survey.h"

namespace drover {

/// How many frames may pass from one that is tracked to the next. It is 1 for footage that is short, or whose detector
/// is cheap. Otherwise it is the most that the animals' motion allows, and that gives the same velocities as every
/// frame would. It moves `frames`.
std::int64_t frameStepFor(Frames& frames, std::pair<std::int64_t, std::int64_t> range, const Finder& finder,
                          Progress& progress);

} // namespace drover
