#pragma once

#include "core/base/error.h"
#include "core/tracks/tracks.h"

#include <map>

namespace drover {

/// Tracks, with what a user needs in order to trust them.
struct Recording {
    Tracks tracks;
    std::string name; ///< the file's name, without its folder
    std::string format;
    std::string timeSource;                     ///< where the times came from, such as "the column \"t\""
    std::map<std::string, std::size_t> leftOut; ///< rows, by cause
    Warnings warnings;

    /// The name, marked if the tracks are simulated.
    std::string title() const { return tracks.simulated ? name + " (simulated)" : name; }
};

} // namespace drover
