#pragma once

#include "analysis/study/recording_entry.h"

namespace drover {

/// Checks an assignment of a reading key, and gives it to the recording that its key names, as in "day2:import.fps",
/// or else to each. An edit goes to the recording whose trial it names. The `other` set takes what is not about the
/// first alone. Throws UsageError.
void assignToRecordings(std::vector<RecordingEntry>& recordings, std::vector<RecordingEntry>& other,
                        const Assignment& assignment);

/// Those of the assignments that hold for any recording, checked.
Settings readingSettingsAmong(const std::vector<Assignment>& assignments);

} // namespace drover
