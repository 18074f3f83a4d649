#include "analysis/figures/figure_settings.h"

namespace drover {
namespace {

constexpr Shown inExportDialog = Shown::never;

void describeColours(Schema<FigureSettings>& s) {
    using F = FigureSettings;
    s.add(&F::classic, {.key = "classic",
                        .label = "Map occupancy, not density",
                        .help = "Show how often each cell of the ground is occupied, the deviation on a log-sigmoid "
                                "colour scale, and the one against the other."});
    s.add(&F::smooth,
          {.key = "smooth",
           .label = "Smooth maps",
           .help = "Draw the maps by a kernel whose width is chosen on held-out data. Otherwise they show the cells."});
    s.add(&F::showsGround,
          {.key = "show_ground",
           .label = "Show the ground",
           .help = "Draw a mosaic of the footage, or the picture of the ground, under maps and paths."});
    s.add(&F::scale, {.key = "scale",
                      .label = "Colour scale",
                      .choices = {"linear", "log", "log-sigmoid"},
                      .choiceLabels = {"linear", "logarithmic", "log-sigmoid"},
                      .help = "How a map's values become colours. It changes the display only."});
    s.add(&F::midpoint, {.key = "midpoint",
                         .label = "Sigmoid midpoint",
                         .unit = units::degree,
                         .range = {0.01, 360},
                         .shown = Shown::folded,
                         .unset = "automatic",
                         .help = "The deviation at the middle of the log-sigmoid (m). If not given, the median cell."});
    s.add(&F::steepness,
          {.key = "steepness",
           .label = "Sigmoid steepness",
           .range = {0.01, 100},
           .shown = Shown::folded,
           .unset = "automatic",
           .help = "Its contrast (k). If not given, 2 over the standard deviation of the cells' logarithms."});
    s.add(&F::range,
          {.key = "range",
           .label = "Colour range",
           .unit = units::degree,
           .range = {0, 360},
           .shown = Shown::folded,
           .unset = "automatic",
           .help = "The ends of a deviation map's colour scale, as low, high. If not given, those of its values."});
    s.add(&F::marks, {.key = "marks",
                      .label = "Draw animals as",
                      .choices = {"detect", "sheep", "neutral"},
                      .choiceLabels = {"automatic", "sheep on grass", "plain marks"},
                      .help = "How the view draws a recording. By default its animals are sheep only if a dog or a "
                              "shepherd is with them, or the built-in network found them."});
}

void describeContents(Schema<FigureSettings>& s) {
    using F = FigureSettings;
    s.add(&F::colourBy, {.key = "colour_by",
                         .label = "Colour paths by",
                         .choices = {"time", "animal", "speed", "state"},
                         .shown = inExportDialog,
                         .help = "What the colours of the trajectories show."});
    s.add(&F::clip,
          {.key = "clip",
           .label = "Trial or clip",
           .shown = inExportDialog,
           .unset = "automatic",
           .help = "The trial, or the trial/clip, of the footage, the trajectories and the herds side by side. "
                   "If not given, the trajectories are of all that share their ground, and the rest of the first."});
    s.add(&F::frame, {.key = "frame",
                      .label = "Frame of the footage",
                      .range = {0, 1e9},
                      .shown = inExportDialog,
                      .unset = "automatic",
                      .help = "The panel of the footage shows the tracked frame that is nearest to this. If not given, "
                              "the middle one."});
    s.add(&F::moments, {.key = "moments",
                        .label = "Moments side by side",
                        .shown = inExportDialog,
                        .unset = "automatic",
                        .help = "Up to six times from the start of the clip, such as 0, 5, 10, at which two herds are "
                                "shown side by side. If not given, its start, its middle and its end."});
}

} // namespace

void FigureSettings::describe(Schema<FigureSettings>& s) {
    using F = FigureSettings;
    describeColours(s);
    describeContents(s);
    s.add(&F::width,
          {.key = "width",
           .unit = units::paperMillimetre,
           .range = {40, 500},
           .shown = inExportDialog,
           .help = "The width of an exported figure. The first figure is 175 mm wide unless this is given."});
    s.add(&F::height,
          {.key = "height",
           .unit = units::paperMillimetre,
           .range = {0, 500},
           .shown = inExportDialog,
           .unset = "automatic",
           .help = "The height of an exported figure. At 0 it is what its panels need, and otherwise at least 30."});
    s.add(&F::columns,
          {.key = "columns",
           .label = "Panels in a row",
           .range = {0, 6},
           .shown = inExportDialog,
           .unset = "automatic",
           .help = "How many panels stand side by side. At 0 it is two, or one in a figure under 120 mm wide."});
    s.add(&F::dpi, {.key = "dpi",
                    .label = "Resolution",
                    .unit = units::dotsPerInch,
                    .range = {50, 1200},
                    .shown = inExportDialog,
                    .help = "Dots per inch of an exported PNG."});
    s.add(&F::font,
          {.key = "font",
           .label = "Typeface",
           .shown = inExportDialog,
           .help = "The name of an installed typeface. If not given, or not installed, Arial or the nearest to it."});
    s.add(&F::fontSize,
          {.key = "font_size",
           .label = "Text size",
           .unit = units::typePoint,
           .range = {4, 24},
           .shown = inExportDialog,
           .unset = "automatic",
           .help = "If not given, 9, or 7.5 in a panel under 110 mm wide. Most journals want 7 or more."});
    s.add(&F::legend, {.key = "legend",
                       .choices = {"above", "below", "top-left", "top-right", "bottom-left", "bottom-right", "none"},
                       .choiceLabels = {"above the axes", "below the axes", "inside, top left", "inside, top right",
                                        "inside, bottom left", "inside, bottom right", "none"},
                       .shown = inExportDialog,
                       .help = "Where each panel's legend stands."});
    s.add(&F::grid,
          {.key = "grid", .label = "Grid lines", .shown = inExportDialog, .help = "Draw a faint line at each tick."});
    s.add(&F::titles, {.key = "titles",
                       .label = "Titles in the figure",
                       .shown = inExportDialog,
                       .help = "Put a title over each panel."});
    s.add(&F::captions,
          {.key = "captions",
           .label = "Captions in the figure",
           .shown = inExportDialog,
           .help = "Put each panel's caption over it too. It is always saved as text beside the figure."});
}

void PanelSettings::describe(Schema<PanelSettings>& s) {
    using P = PanelSettings;
    constexpr Range numbers{-1e15, 1e15};
    s.add(&P::title, {.key = "title", .shown = inExportDialog, .help = "A title of your own for the panel."});
    s.add(&P::xLabel, {.key = "x_label",
                       .label = "Label of x",
                       .shown = inExportDialog,
                       .unset = "automatic",
                       .help = "Replaces the label of the panel's x axis."});
    s.add(&P::yLabel, {.key = "y_label",
                       .label = "Label of y",
                       .shown = inExportDialog,
                       .unset = "automatic",
                       .help = "Replaces the label of the panel's y axis."});
    s.add(&P::xRange, {.key = "x_range",
                       .label = "Limits of x",
                       .range = numbers,
                       .shown = inExportDialog,
                       .unset = "automatic",
                       .help = "The ends of the panel's x axis, as low, high. If not given, they fit the data."});
    s.add(&P::yRange, {.key = "y_range",
                       .label = "Limits of y",
                       .range = numbers,
                       .shown = inExportDialog,
                       .unset = "automatic",
                       .help = "The same for its y axis."});
    s.add(&P::logX,
          {.key = "log_x",
           .label = "Logarithmic x",
           .shown = inExportDialog,
           .help =
               "Make the x axis logarithmic, which leaves out values of 0 or less. Maps and axes of names ignore it."});
    s.add(&P::logY,
          {.key = "log_y", .label = "Logarithmic y", .shown = inExportDialog, .help = "The same for the y axis."});
}

} // namespace drover
