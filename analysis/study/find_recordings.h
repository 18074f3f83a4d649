#pragma once

#include "analysis/study/recording_entry.h"
#include "core/base/error.h"
#include "core/base/progress.h"

namespace drover {

enum class Tables : std::uint8_t {
    together, ///< one recording, unless there is footage too; that saves reading them twice
    apart,    ///< each file that is a trial of its own is a recording
    ignored,  ///< a folder stands for its footage alone
};

struct FoundRecordings {
    std::vector<RecordingEntry> recordings; ///< without settings; several have names
    Warnings warnings;                      ///< of what was passed over
};

/// Each flight among some files and folders, and their tables. A folder that holds the tracks of a herd stands for
/// those and not for its footage, from which they were most likely made. `reading` says how to read the tables.
FoundRecordings findRecordings(const Files& sources, const Settings& reading, Tables tables, Progress& progress);

/// Makes one recording of a flight and a table, if that holds the tracks of that flight: it is in pixels, or Drover
/// wrote it.
void tieToFootage(std::vector<RecordingEntry>& recordings, Progress& progress);

/// Gives each that lacks one a name that no other has.
void nameApart(std::vector<RecordingEntry>& recordings);

} // namespace drover
