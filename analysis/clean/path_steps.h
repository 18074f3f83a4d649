#pragma once

#include "analysis/clean/track_edits.h"
#include "analysis/recording/recording.h"

#include <functional>
#include <vector>

namespace drover {

// Each leaves paths without an id alone, unless it says otherwise. Distances wrap in a field with a `period`.

/// Gives a new id after each step that is too fast or too long. Returns the number of cuts.
std::size_t cutPaths(std::vector<Path>& paths, double maxSpeed, double maxGap, Vec2 period, PieceNames& names);

/// Puts a filled point at each frame that a gap of at most `longest` lacks. Returns their number.
std::size_t fillGaps(std::vector<Path>& paths, double longest, const Tracks& tracks);

/// A centred mean over `window`, narrowed where it would reach past an end or into a gap longer than `widestStep`.
void smoothPaths(std::vector<Path>& paths, double window, double widestStep, Vec2 period);

/// Interpolates to the multiples of `interval`, but not across a gap of over 2.5 of that path's usual steps or of the
/// interval; a point in a gap of over 1.5 is marked as filled. Without an id, keeps the frame that is nearest to each.
/// Calls `unused` for a point that is too far from any other to interpolate to.
/// Points between fixes that are much over `longestSeen` apart are marked as filled.
void resamplePaths(std::vector<Path>& paths, double interval, double longestSeen, Vec2 period,
                   const std::function<void(const Path&, const Observation&)>& unused);

} // namespace drover
