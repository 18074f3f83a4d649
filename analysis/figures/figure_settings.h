#pragma once

#include "analysis/maps/site.h"
#include "analysis/measure/colour_scale.h"
#include "core/base/schema.h"

namespace drover {

enum class LegendPlace : std::uint8_t { above, below, topLeft, topRight, bottomLeft, bottomRight, none };
enum class PathColours : std::uint8_t { time, animal, speed, state };
enum class Marks : std::uint8_t { detect, sheep, neutral };

/// Of a whole sheet, and of what the window draws.
struct FigureSettings {
    static constexpr std::string_view section = "figure";

    bool classic = false;
    bool smooth = true;
    ScaleKind scale = ScaleKind::linear;
    std::optional<double> midpoint;
    std::optional<double> steepness;
    std::optional<Range> range;
    Marks marks = Marks::detect;
    bool showsGround = true;
    PathColours colourBy = PathColours::time;
    std::string clip;
    std::optional<std::int64_t> frame;
    std::string moments;
    double width = 140;
    double height = 0; ///< 0 for what the panels need
    int columns = 0;   ///< 0 for what the width allows
    int dpi = 200;
    std::string font;
    std::optional<double> fontSize;
    LegendPlace legend = LegendPlace::above;
    bool grid = false;
    bool titles = false;
    bool captions = false;
    Site site; ///< the study's, which no sheet has of its own

    int columnsFor(std::size_t panels) const {
        const int usual = width < 120 ? 1 : 2;
        return std::max(1, std::min(static_cast<int>(panels), columns > 0 ? columns : usual));
    }
    double textPointsFor(std::size_t panels) const {
        return fontSize.value_or(width / columnsFor(panels) < 110 ? 7.5 : 9);
    }
    bool mapsAreSmooth() const { return smooth && !classic; }
    ScaleKind deviationScale() const { return classic ? ScaleKind::logSigmoid : scale; }

    static void describe(Schema<FigureSettings>& s);
};

/// Of one panel. Among a study's or a sheet's own settings, they are the first panel's.
struct PanelSettings {
    static constexpr std::string_view section = "figure";

    std::string title;
    std::string xLabel;
    std::string yLabel;
    std::optional<Range> xRange;
    std::optional<Range> yRange;
    bool logX = false;
    bool logY = false;

    static void describe(Schema<PanelSettings>& s);
};

} // namespace drover
