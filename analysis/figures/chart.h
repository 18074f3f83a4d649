#pragma once

#include "analysis/figures/colours.h"
#include "analysis/measure/colour_scale.h"
#include "core/base/vec2.h"

#include <optional>
#include <span>
#include <string>

namespace drover {

struct Axis {
    std::string label;
    Range range;
    std::vector<std::string> names; ///< of the places 0, 1, 2, …, in place of numbers; downwards on the y axis
};

struct Square {
    Vec2 centre;
    std::optional<Colour> colour; ///< none for a masked cell
    double value = missing;
};

/// The vocabulary of Drover's figures, which the window and the export draw. A series with a name gets a line in the
/// legend.
class Chart {
public:
    virtual ~Chart() = default;

    /// It stands in the window, which says beside it what a caption would.
    virtual bool compact() const = 0;
    /// In place of a plot that cannot be drawn.
    virtual void message(const std::string& text) = 0;
    /// With `isMap`, a unit is equally long on both.
    virtual void axes(const Axis& x, const Axis& y, bool isMap = false) = 0;

    /// Before the series.
    virtual void legendTitle(const std::string& text) = 0;
    virtual void points(std::span<const Vec2> values, Colour colour, const std::string& name = {},
                        bool hollow = false) = 0;
    /// A NaN leaves a gap.
    virtual void line(std::span<const Vec2> values, Colour colour, const std::string& name = {},
                      bool dashed = false) = 0;
    /// The same, but it may turn back on itself.
    virtual void path(std::span<const Vec2> values, Colour colour, const std::string& name = {}, bool thin = false) = 0;
    /// Small text, with its upper left corner at `place`.
    virtual void label(Vec2 place, const std::string& text) = 0;
    virtual void band(std::span<const Vec2> lower, std::span<const Vec2> upper, Colour colour,
                      const std::string& name = {}) = 0;
    /// A filled outline through the centres of equal bins.
    virtual void histogram(std::span<const Vec2> values, Colour colour, const std::string& name = {}) = 0;
    virtual void squares(std::vector<Square> cells, double size) = 0;
    /// A stroke from each of `from` to the same one of `to`.
    virtual void whiskers(std::span<const Vec2> from, std::span<const Vec2> to, Colour colour) = 0;
    virtual void colourBar(const ColourScale& scale, const std::string& label,
                           Colour (*colourAt)(double) = scaleColour) = 0;
};

} // namespace drover
