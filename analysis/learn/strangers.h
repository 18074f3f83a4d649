#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// For each herd row of some `frames`, the index of another of them: that in which an animal of the same trial stood
/// nearest to the same spot, in another clip or at least `apart` in time. Its herd are that row's strangers: they share
/// its ground, but cannot have been sensed. The other rows, and those with no such frame, get `noStrangers`.
std::vector<std::uint32_t> framesOfStrangers(const Tracks& tracks, std::span<const std::size_t> frames, double apart);

inline constexpr std::uint32_t noStrangers = UINT32_MAX;

} // namespace drover
