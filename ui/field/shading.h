#pragma once

#include "ui/field/scene.h"

namespace drover {

enum class ColourBy : std::uint8_t { nothing, speed, density, deviation, fear };

/// The value that colours each sheep; NaN where it has none. Empty for ColourBy::nothing.
std::vector<double> shadingValues(const Snapshot& moment, ColourBy colourBy, Vec2 period);

QString shadingLabel(ColourBy colourBy, const Units& units);

/// A round value for the top of the colour scale. It keeps `current` while that suits, so that colours do not flicker.
double shadingTop(ColourBy colourBy, std::span<const double> values, double current);

} // namespace drover
