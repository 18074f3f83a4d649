#include "analysis/figures/map_figure.h"

#include "analysis/figures/colours.h"
#include "analysis/figures/tables.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// The Classic view shows the ordinary standard deviation, which is what its fit uses.
double valueOf(const MapCell& cell, MapQuantity quantity, bool classic) {
    if (quantity == MapQuantity::deviation) return classic ? cell.angles.standardDeviation() : cell.spread;
    return quantity == MapQuantity::density ? cell.meanDensity : cell.occupancy;
}

const CellMap& mapShown(const Analysis& analysis, MapFrame frame, bool classic) {
    return classic && frame == MapFrame::ground ? analysis.classicGround() : analysis.map(frame);
}

bool isShown(const MapCell& cell, bool classic) {
    return classic ? cell.hasSamples : cell.shown;
}

/// All the shown cells, and the masked ones nearby.
Range extentOf(const CellMap& map, double Vec2::* axis, bool classic) {
    Range shown = Range::none();
    for (const MapCell& cell : map.cells)
        if (isShown(cell, classic)) shown.include(cell.centre.*axis);
    const Range nearby{shown.low - 0.15 * shown.size(), shown.high + 0.15 * shown.size()};
    for (const MapCell& cell : map.cells)
        if (nearby.contains(cell.centre.*axis)) shown.include(cell.centre.*axis);
    return {shown.low - 0.75 * map.cellSize, shown.high + 0.75 * map.cellSize};
}

std::string barLabel(MapQuantity quantity, const FigureSettings& settings, const Units& units) {
    if (quantity == MapQuantity::deviation) return settings.classic ? "Standard deviation (°)" : "Circular spread (°)";
    return fmt::format("{} ({})", quantity == MapQuantity::density ? "Density" : "Occupancy", units.densityLabel());
}

ScaleKind kindOf(MapQuantity quantity, const FigureSettings& settings) {
    return quantity == MapQuantity::deviation ? settings.deviationScale() : settings.scale;
}

} // namespace

ColourScale mapScale(const AnalysedRecording& subject, const AnalysedRecording& peer, MapFrame frame,
                     MapQuantity quantity, const FigureSettings& settings) {
    std::vector<double> values;
    for (const AnalysedRecording* side : {&subject, &peer})
        if (*side)
            for (const MapCell& cell : mapShown(*side->analysis, frame, settings.classic).cells)
                if (isShown(cell, settings.classic)) values.push_back(valueOf(cell, quantity, settings.classic));
    if (quantity != MapQuantity::deviation) return {settings.scale, values};
    return {settings.deviationScale(), values, settings.midpoint, settings.steepness, settings.range};
}

Figure mapFigure(const AnalysedRecording& subject, const AnalysedRecording& peer, MapFrame frame, MapQuantity quantity,
                 const FigureSettings& settings, const std::string& side) {
    constexpr std::array names{"deviation", "density", "occupancy"};
    constexpr std::array titles{"Deviation", "Local density", "Occupancy"};
    const bool ground = frame == MapFrame::ground;
    const auto which = static_cast<std::size_t>(quantity);
    const std::string title = fmt::format("{} {}", side.empty() ? titles[which] : "Deviation, " + side + ",",
                                          ground ? "on the ground" : "within the herd");
    constexpr std::array scaleNames{"linear", "logarithmic", "log-sigmoid"};
    const std::string caption = fmt::format(
        "{}. Cells are {} wide, and the colour scale is {}. Small grey squares have too few {}.",
        subject.recording->title(),
        subject.units().lengthInWords(mapShown(*subject.analysis, frame, settings.classic).cellSize),
        scaleNames[static_cast<std::size_t>(kindOf(quantity, settings))], settings.classic ? "samples" : "visits");

    const auto draw = [=](Chart& chart) {
        const CellMap& map = mapShown(*subject.analysis, frame, settings.classic);
        if (std::ranges::none_of(map.cells, [&](const MapCell& cell) { return isShown(cell, settings.classic); })) {
            chart.message(subject.analysis->rows.samples.empty() ? "There are no samples to map."
                                                                 : "No cell has enough visits. Try larger cells.");
            return;
        }
        auto [x, y] = mapAxes(frame, subject.units());
        x.range = extentOf(map, &Vec2::x, settings.classic);
        y.range = extentOf(map, &Vec2::y, settings.classic);
        for (const auto& [axis, member] : {std::pair{&x, &Vec2::x}, {&y, &Vec2::y}})
            if (!side.empty() && peer.analysis->map(frame).shownCells() > 0) {
                const Range other = extentOf(peer.analysis->map(frame), member, false);
                axis->range = {std::min(axis->range.low, other.low), std::max(axis->range.high, other.high)};
            }
        chart.axes(x, y, true);
        const ColourScale scale = mapScale(subject, peer, frame, quantity, settings);
        std::vector<Square> squares;
        squares.reserve(map.cells.size());
        for (const MapCell& cell : map.cells) {
            const double value = isShown(cell, settings.classic) ? valueOf(cell, quantity, settings.classic) : missing;
            squares.push_back(
                {cell.centre,
                 isShown(cell, settings.classic) ? scaleColour(scale.position(value)) : std::optional<Colour>(),
                 value});
        }
        chart.squares(std::move(squares), map.cellSize);
        chart.colourBar(scale, barLabel(quantity, settings, subject.units()));
    };
    return {fmt::format("{}{}_map", ground ? "" : "herd_", names[which]), title, caption, draw,
            [=] { return cellTable(mapShown(*subject.analysis, frame, settings.classic), subject.units()); }};
}

std::array<Axis, 2> mapAxes(MapFrame frame, const Units& units) {
    const bool ground = frame == MapFrame::ground;
    return {Axis{withUnit(ground ? "x" : "Left to right", units.lengthLabel())},
            Axis{withUnit(ground ? "y" : "Rear to front", units.lengthLabel())}};
}

} // namespace drover
