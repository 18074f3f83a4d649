#pragma once

#include "analysis/recording/recording.h"
#include "core/space/shapes.h"

namespace drover {

/// Turns longitude and latitude into metres east and north of the middle of each site, on WGS 84.
void projectToMetres(Recording& recording);

/// The same for positions that are in the coordinate system of this `code`, such as "EPSG:32633".
void placeOnEarth(Recording& recording, const std::string& code);

/// A point of the file in the coordinates of its tracks, and back. NaN if no one factor holds.
Vec2 fromFileAxes(Vec2 point, const FileAxes& axes);
Vec2 toFileAxes(Vec2 point, const FileAxes& axes);

enum class TypedIn : std::uint8_t { view, file };
inline const std::vector<std::string> typedInNames{"view", "file"};

/// A region that a user typed, in the coordinates of the tracks. Throws UsageError if the file's cannot be brought to
/// them.
Outline outlineInView(const Region& region, TypedIn axes, const Units& units);

} // namespace drover
