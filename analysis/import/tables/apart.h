#pragma once

#include "core/tracks/tracks.h"

#include <functional>

namespace drover {

/// How groups of animals that were read as one herd show that they were not.
enum class Apart : std::uint8_t { no, inSpace, inMotion };

/// `groupOf(row)` counts from 0, and is −1 for a row of no group.
Apart apartOf(const Tracks& tracks, const std::function<int(std::size_t)>& groupOf);

/// Whether the first group changes its course when the others do, as only those of one herd would.
bool turnTogether(const Tracks& tracks, const std::function<int(std::size_t)>& groupOf);

/// How many times as far from the herd's middle as the others the animals of that group usually are; NaN if unknown.
double remotenessOf(const Tracks& tracks, const std::function<int(std::size_t)>& groupOf, int group);

} // namespace drover
