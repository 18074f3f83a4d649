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
               .unit = "°",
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
                          .label = "Export width",
                          .unit = "mm",
                          .range = {60, 500},
                          .shown = folded,
                          .help = "The width of an exported figure."});
        s.add(&F::height, {.key = "height",
                           .label = "Export height",
                           .unit = "mm",
                           .range = {50, 500},
                           .shown = folded,
                           .help = "The height of an exported figure."});
        s.add(&F::dpi, {.key = "dpi",
                        .label = "Export dpi",
                        .range = {50, 600},
                        .shown = folded,
                        .help = "Dots per inch of an exported PNG."});
    }
};

} // namespace drover
