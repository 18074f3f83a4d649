#pragma once

#include "analysis/clean/edit_text.h"
#include "analysis/study/study.h"

namespace drover {

/// Gives an edit that was made in a clip of the study's `data` to the recording that the clip is from, pinned to its
/// animals. Its ids and its place are those of `data`. Throws Error if that recording cannot be mended.
void addEdit(Study& study, const Recording& data, const Clip& clip, TrackEdit edit);

/// `index` counts that recording's edits from 0.
void removeEdit(RecordingEntry& recording, std::size_t index);

} // namespace drover
