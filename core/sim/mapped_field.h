#pragma once

#include "core/sim/scenario.h"

#include <filesystem>

namespace drover {

// Fields that have a place on Earth.

/// Replaces the field in `given` by the shapes of a GIS file, and puts the herd, the dogs and the goal within them.
/// A polygon that holds all else is the boundary. Throws Error.
void takeOutline(Settings& given, const std::filesystem::path& file);

/// Makes a `field.outline` that a file in `folder` names relative to that folder.
void findOutlineIn(const std::filesystem::path& folder, std::vector<Assignment>& assignments);

/// The same field, which has a place, in metres from another `place`. Its walls become an arena.
FieldSettings seenFrom(Vec2 place, FieldSettings field);

/// If both have a place, the scenario with its field in the coordinates of tracks that have these `units`.
Scenario onTheGroundOf(const Units& units, Scenario scenario);

} // namespace drover
