#pragma once

#include "analysis/figures/colours.h"
#include "analysis/maps/smooth_map.h"
#include "analysis/measure/colour_scale.h"

#include <optional>
#include <string>

namespace drover {

// A panel as plain data, with every choice made. Qt and Matplotlib each draw this, and know no figure by name.

struct Axis {
    std::string label;
    Range range;
    std::vector<std::string> names; ///< of the places 0, 1, 2, …, in place of numbers
    bool downwards = false;
    bool wholeNumbers = false; ///< it has no ticks between them
};

enum class Marker : std::uint8_t { none, circle, square, triangle, diamond, invertedTriangle };

/// Points with a line through them, a fill within them, or a marker at each. Sizes are in 96ths of an inch.
struct ChartLayer {
    std::vector<Vec2> points; ///< a NaN ends a line or an area
    Colour colour;
    std::string legend;   ///< empty if it has no entry there
    double lineWidth = 0; ///< of a marker's outline too
    double lineOpacity = 1;
    double fillOpacity = 0;
    bool dashed = false;
    Marker marker = Marker::none;
    double markerSize = 0;
    bool areValues = false; ///< that the pointer can read
};

struct ColourBar {
    ColourScale scale;
    std::string label;
    bool diverges = false;

    Colour colourAt(double position) const { return diverges ? divergingColour(position) : scaleColour(position); }
    Colour colourOf(double value) const { return colourAt(scale.position(value)); }
};

/// Small text with its upper left corner at a place. It is left out if it would lie on another.
struct Note {
    Vec2 place;
    std::string text;
};

/// What a panel has besides its series, from the bottom up.
struct MapParts {
    bool isMap = false;  ///< a unit is equally long on both axes
    bool hasAxes = true; ///< that are drawn
    std::shared_ptr<const Raster> picture;
    std::optional<Surface> surface;
    std::vector<std::pair<Vec2, double>> cells; ///< their centres; a value that is not finite is masked
    double cell = 1;
    std::optional<ColourBar> bar; ///< gives the surface and the cells their colours
    std::vector<Note> notes;
    std::optional<Units> scaleBar;
};

struct Chart {
    std::string caption; ///< whole sentences that say what it shows, and how to read it
    std::string source;  ///< on its data, a sentence a line; panels that follow each other say each only once
    std::string message; ///< in place of a chart that cannot be drawn
    Axis x;
    Axis y;
    MapParts map;
    std::vector<ChartLayer> layers;
    std::string legendTitle;
};

/// A surface lets this much of a picture under it show through.
inline constexpr double groundShowing = 0.15;

/// The surface in the bar's colours.
Raster rasterOf(const Surface& surface, const ColourBar& bar);

/// A round length that is about a fifth of `width`.
double scaleBarFor(double width);

} // namespace drover
