#pragma once

#include "core/base/progress.h"
#include "core/tracks/tracks_builder.h"

namespace drover {

/// Where a table's columns are, counted from 0; beyond `width` for one that is absent.
struct PlainLayout {
    std::size_t width = 0;
    char separator = ',';
    std::size_t x, y, vx, vy, frame, time, id;
    double secondsPerUnit = 1;
};

/// Reads rows on all threads, if every one is as a program writes it: whole, unquoted, with a number in each of those
/// columns and a small whole number as its id, which the result has in place of an animal. None if any row is not, and
/// the careful reader must then take them all.
std::optional<TracksBuilder::Columns> readPlainRows(std::string_view text, const PlainLayout& layout,
                                                    Progress& progress);

} // namespace drover
