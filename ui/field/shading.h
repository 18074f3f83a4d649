#pragma once

#include "ui/field/scene.h"

#include <QColor>
#include <QPointF>

class QPainter;

namespace drover {

enum class ColourBy : std::uint8_t { nothing, speed, density, deviation, fear, state };

/// The value that colours each sheep; NaN where it has none. Empty for ColourBy::nothing, and for states that are not
/// known.
std::vector<double> shadingValues(const Scene& scene, ColourBy colourBy, Vec2 period);

QString shadingLabel(ColourBy colourBy, const Units& units);

/// A round value for the top of the colour scale. It keeps `current` while that suits, so that colours do not flicker.
double shadingTop(ColourBy colourBy, std::span<const double> values, double current);

/// The place on the colour scale of one of so many states.
inline double shadeOfState(std::size_t state, std::size_t states) {
    return std::lerp(0.15, 1.0, static_cast<double>(state) / static_cast<double>(std::max<std::size_t>(states, 2) - 1));
}

/// A swatch and a name for each state, in a line from an upper left `corner`. Gives the line's width.
double drawStateKey(QPainter& painter, QPointF corner, std::span<const std::string> names, const QColor& text);

} // namespace drover
