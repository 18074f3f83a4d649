#pragma once

#include "analysis/recording/recording.h"
#include "analysis/study/recording_entry.h"
#include "analysis/video/track_video.h"
#include "core/base/progress.h"

namespace drover {

/// Whether it takes a pass through footage: to track it, or to follow its camera.
bool needsTracking(const RecordingEntry& entry);
/// With only the settings that this pass depends on, and of those only the ones that are not the default.
RecordingEntry trackedPartOf(const RecordingEntry& entry);
Tracking trackEntry(const RecordingEntry& entry, Progress& progress, const TrackingWatcher& watcher = {});

struct ReadingOptions {
    bool keepsExtras = false; ///< a table's further columns
    /// It is a second set, whose settings were meant for the first. So they only fill in what it does not state, and a
    /// simulation's table is read as it is.
    bool onlyFillsIn = false;
};

/// Read, scaled, mended and cleaned. `tracking` may be null unless it `needsTracking`.
Recording readEntry(const RecordingEntry& entry, const Tracking* tracking, ReadingOptions options, Progress& progress);

} // namespace drover
