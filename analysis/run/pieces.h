#pragma once

#include "core/tracks/tracks.h"

namespace drover {

/// Some frames of one clip, by their indices, in order.
using Piece = std::vector<std::size_t>;

/// The frames that are `every` frames apart from `first` on: `most` of them, or fewer at the clip's end or at a gap.
Piece pieceFrom(const Tracks& tracks, std::size_t first, std::int64_t every, std::size_t most);

/// Each piece as a clip of its own, with `velocity` as its velocities. The pieces are in the order of their trials, and
/// may overlap.
Tracks tracksOfPieces(const Tracks& tracks, std::span<const Vec2> velocity, std::span<const Piece> pieces);

/// Null if `tracks` has no clip of the trial and the name that `clip` has in `other`.
const Clip* sameClipIn(const Tracks& tracks, const Tracks& other, const Clip& clip);

/// The whole frames nearest to half a second; 5 where time is counted in frames.
std::int64_t framesInHalfASecond(const Tracks& tracks);

} // namespace drover
