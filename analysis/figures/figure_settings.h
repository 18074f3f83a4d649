#pragma once

#include "analysis/measure/colour_scale.h"
#include "core/base/schema.h"

namespace drover {

struct FigureSettings {
    static constexpr std::string_view section = "figure";

    bool classic = false;
    ScaleKind scale = ScaleKind::linear;
    std::optional<double> midpoint;
    std::optional<double> steepness;
    double width = 140;
    double height = 105;
    int dpi = 200;
    std::optional<double> fontSize;
    std::optional<Range> range;
    bool titles = true;
    bool captions = true;
    std::string title;
    std::string xLabel;
    std::string yLabel;
    int columns = 2;

    ScaleKind deviationScale() const { return classic ? ScaleKind::logSigmoid : scale; }

    static void describe(Schema<FigureSettings>& s) {
        using F = FigureSettings;
        constexpr Shown folded = Shown::folded;
        s.add(&F::classic,
              {.key = "classic",
               .help = "Show the study as it was first done: a log-sigmoid deviation map, the occupancy map, "
                       "and their cells against each other."});
        s.add(&F::scale, {.key = "scale",
                          .label = "Colour scale",
                          .choices = {"linear", "log", "log-sigmoid"},
                          .help = "How a map's values become colours. It changes the display only."});
        s.add(&F::midpoint,
              {.key = "midpoint",
               .label = "Sigmoid midpoint",
               .unit = units::degree,
               .range = {0.01, 360},
               .shown = folded,
               .help = "The deviation at the middle of the log-sigmoid (m). If not given, the median cell."});
        s.add(&F::steepness,
              {.key = "steepness",
               .label = "Sigmoid steepness",
               .range = {0.01, 100},
               .shown = folded,
               .help = "Its contrast (k). If not given, 2 over the standard deviation of the cells' logarithms."});
        s.add(&F::width, {.key = "width",

                          .unit = units::paperMillimetre,
                          .range = {40, 500},
                          .shown = Shown::never,
                          .help = "The width of an exported figure."});
        s.add(&F::height, {.key = "height",

                           .unit = units::paperMillimetre,
                           .range = {30, 500},
                           .shown = Shown::never,
                           .help = "The height of an exported figure."});
        s.add(&F::dpi, {.key = "dpi",
                        .label = "Resolution",
                        .unit = units::dotsPerInch,

                        .range = {50, 1200},
                        .shown = Shown::never,
                        .help = "Dots per inch of an exported PNG."});
        constexpr Shown never = Shown::never; // these are in the export dialog
        s.add(&F::range,
              {.key = "range",
               .label = "Colour range",
               .unit = units::degree,
               .range = {0, 360},
               .shown = folded,
               .help = "The ends of a deviation map's colour scale, as low, high. If not given, those of its cells."});
        s.add(&F::fontSize, {.key = "font_size",
                             .unit = units::typePoint,
                             .range = {4, 24},
                             .shown = never,
                             .help = "If not given, 9, or 7.5 in a panel under 110 mm wide."});
        s.add(&F::titles, {.key = "titles", .shown = never, .help = "Put a title over each panel."});
        s.add(&F::captions, {.key = "captions", .shown = never, .help = "Put the source and the verdict under it."});
        s.add(&F::title, {.key = "title", .shown = never, .help = "Replaces the first panel's title."});
        s.add(&F::xLabel,
              {.key = "x_label", .shown = never, .help = "Replaces the label of the first panel's x axis."});
        s.add(&F::yLabel,
              {.key = "y_label", .shown = never, .help = "Replaces the label of the first panel's y axis."});
        s.add(&F::columns, {.key = "columns",
                            .label = "Panels in a row",
                            .range = {1, 6},
                            .shown = never,
                            .help = "How many panels of a lettered figure stand side by side."});
    }
};

} // namespace drover
