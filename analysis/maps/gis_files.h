#pragma once

#include "analysis/maps/smooth_map.h"
#include "core/base/safe_file.h"
#include "core/base/table.h"

namespace drover {

// Results for a GIS, of tracks that have a place on Earth.

/// A polygon for each cell, with its row of `values`.
std::string cellsAsGeoJson(const CellMap& map, const Table& values, Vec2 place);

/// A line for each of `pathsIn` a clip; or else points, for animals without ids.
/// Throws UsageError if the tracks have no place.
void writeTracksAsGeoJson(const Tracks& tracks, SafeFile& out, Progress& progress);
void writeTracksAsGeoJson(const Tracks& tracks, const std::filesystem::path& file, Progress& progress);

/// Its bands are the spread, the density, and the visits behind each.
std::string smoothMapAsGeoTiff(const SmoothMap& map, Vec2 place);

} // namespace drover
