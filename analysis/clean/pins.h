#pragma once

#include "analysis/clean/edit_text.h"
#include "analysis/clean/paths.h"
#include "analysis/recording/recording.h"

namespace drover {

/// From the source's own coordinates to those of the recording's tracks, and back. NaN in a frame that its footage
/// lacks. For a table in body lengths, which has no one scale, the two are the same.
Vec2 fromSource(const Recording& recording, std::int64_t frame, Vec2 place);
Vec2 inSource(const Recording& recording, std::int64_t frame, Vec2 point);

/// Pins `animal`, which is one of the edit's two, to a point of its track.
void pinTo(EditedAnimal& animal, const TrackEdit& edit, std::span<const Observation> track, const Recording& recording);

/// The same for both, in a clip of `recording`. An id that the clip lacks gets no pin.
TrackEdit pinnedIn(TrackEdit edit, const Recording& recording, const Clip& clip);

/// The path of the clip that is at the animal's pin. Null if none is, or if it could as well be another.
Path* pathAtPin(const EditedAnimal& animal, std::span<Path> paths, std::uint32_t clip, const Recording& recording);

} // namespace drover
