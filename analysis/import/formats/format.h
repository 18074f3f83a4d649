#pragma once

#include "analysis/import/tables/source.h"
#include "analysis/recording/recording.h"
#include "core/base/progress.h"

#include <string>
#include <vector>

namespace drover {

/// A folder that has both files is read as `tracks` alone.
struct FolderSign {
    std::string sign;
    std::string tracks;
};

/// A reader of one file. It leaves lengths in the file's unit and y as it is, and says so in the SourceConventions.
struct FormatEntry {
    std::string name;
    std::string summary;
    /// By content. It may be asked about any file.
    bool (*recognises)(const Source&);
    /// Throws Error with the place and the cause; the caller adds the file's name.
    Recording (*read)(const Source&, const ImportSettings&, Progress&);
    /// Of the files that are taken from a folder or offered in a dialog, in lower case.
    std::vector<std::string> extensions;
    /// For a tracker whose folder holds much beside the tracks.
    std::vector<FolderSign> folderSigns;
    /// It is recognised only by its layout, so whoever names the column for x has a long table in mind.
    bool yieldsToNamedColumns = false;
    /// The first picture of its footage is frame 1.
    bool countsFramesFromOne = false;
};

} // namespace drover
