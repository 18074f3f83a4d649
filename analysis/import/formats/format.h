#pragma once

#include "analysis/import/tables/source.h"
#include "analysis/recording/recording.h"
#include "core/base/progress.h"

#include <string>

namespace drover {

/// A reader of one file. It leaves lengths in the file's unit and y as it is, and says so in the SourceConventions.
struct FormatEntry {
    std::string name;
    std::string summary;
    /// By content. It may be asked about any file.
    bool (*recognises)(const Source&);
    /// Throws Error with the place and the cause; the caller adds the file's name.
    Recording (*read)(const Source&, const ImportSettings&, Progress&);
};

} // namespace drover
