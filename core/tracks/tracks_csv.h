#pragma once

#include "core/base/progress.h"
#include "core/base/safe_file.h"
#include "core/tracks/tracks.h"

#include <filesystem>
#include <functional>

namespace drover {

/// Columns after the usual ones. The header and each row's cells begin with a comma.
struct FurtherColumns {
    std::string header;
    std::function<std::string(std::size_t row)> cellsOf;
};

/// Writes the tracks table, which reads back bit for bit. `t` is left empty when time is counted in frames.
void writeTracks(const Tracks& tracks, const std::filesystem::path& file, Progress& progress,
                 const FurtherColumns& further = {});

/// Adds the rows of `tracks` to such a table, perhaps after its header.
void appendTracks(const Tracks& tracks, bool withHeader, SafeFile& out, Progress& progress,
                  const FurtherColumns& further = {});

} // namespace drover
