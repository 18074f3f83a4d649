#include "analysis/figures/map_figure.h"

#include "analysis/figures/colours.h"
#include "analysis/figures/on_the_ground.h"
#include "analysis/figures/tables.h"
#include "core/base/statistics.h"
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
Box extentOf(const CellMap& map, bool classic) {
    Outline corners;
    for (const MapCell& cell : map.cells)
        if (isShown(cell, classic)) corners.push_back(cell.centre);
    const Box shown = Box::around(corners);
    for (const MapCell& cell : map.cells)
        if (const Vec2 apart = cell.centre - shown.centre;
            std::abs(apart.x) <= 0.65 * shown.size.x && std::abs(apart.y) <= 0.65 * shown.size.y)
            corners.push_back(cell.centre);
    const Box all = Box::around(corners);
    return {all.centre, all.size + 1.5 * Vec2{map.cellSize, map.cellSize}};
}

/// Of all that is plain to see, with a margin.
Box extentOf(const Surface& surface) {
    const double faintest = std::ranges::max(surface.opacity) / 4;
    Outline drawn;
    for (std::size_t c = 0; c < surface.opacity.size(); ++c)
        if (surface.opacity[c] > faintest) drawn.push_back(surface.grid.centreOf(c));
    const Box all = Box::around(drawn);
    return {all.centre, all.size + (0.15 * std::max(all.size.x, all.size.y) + surface.grid.cell) * Vec2{1, 1}};
}

void widenTo(Plot& plot, const Box& area) {
    for (const double side : {-0.5, 0.5}) {
        plot.x.range.include(area.centre.x + side * area.size.x);
        plot.y.range.include(area.centre.y + side * area.size.y);
    }
}

bool isDrawn(const Surface& surface) {
    return std::ranges::any_of(surface.opacity, [](double opacity) { return opacity > 0.2; });
}

std::string barLabel(MapQuantity quantity, const FigureSettings& settings, const Units& units) {
    if (quantity == MapQuantity::deviation) return settings.classic ? "Standard deviation (°)" : "Circular spread (°)";
    return fmt::format("{} ({})", quantity == MapQuantity::density ? "Density" : "Occupancy", units.densityLabel());
}

ScaleKind kindOf(MapQuantity quantity, const FigureSettings& settings) {
    return quantity == MapQuantity::deviation ? settings.deviationScale() : settings.scale;
}

ColourScale scaleOver(const std::vector<double>& values, MapQuantity quantity, const FigureSettings& settings) {
    if (quantity != MapQuantity::deviation) return {settings.scale, values};
    return {settings.deviationScale(), values, settings.midpoint, settings.steepness, settings.range};
}

/// Its ends are set by what is well seen. It spans at least 15 % on each side of the median, or 50 % if every pattern
/// may be chance, so that a level map looks level.
ColourScale scaleOver(std::span<const KernelMap* const> maps, MapQuantity quantity, const FigureSettings& settings) {
    std::vector<double> values;
    for (const KernelMap* map : maps) {
        const double most = map->opacity.empty() ? 0 : std::ranges::max(map->opacity);
        for (std::size_t c = 0; c < map->values.size(); ++c)
            if (map->opacity[c] > most / 2) values.push_back(map->values[c]);
    }
    if (values.empty()) return scaleOver(values, quantity, settings);
    const Range usual{quantile(values, 0.005), quantile(values, 0.995)};
    for (double& value : values) value = usual.clamp(value);
    const double middle = median(values);
    const double least = std::ranges::any_of(maps, &KernelMap::beatsTheMean) ? 0.15 : 0.5;
    values.insert(values.end(), {(1 - least) * middle, (1 + least) * middle});
    return scaleOver(values, quantity, settings);
}

std::string colourSentence(MapFrame frame, MapQuantity quantity, const FigureSettings& settings) {
    constexpr std::array shown{"the circular spread of the animals' orientations",
                               "the mean local density round an animal", "the mean number of animals per unit of area"};
    constexpr std::array scales{"", ", on a logarithmic scale", ", on a log-sigmoid scale"};
    return fmt::format("Colour shows {} at each place{}{}.",
                       quantity == MapQuantity::deviation && settings.classic
                           ? "the standard deviation of the animals' orientations"
                           : shown[static_cast<std::size_t>(quantity)],
                       frame == MapFrame::herd ? " in the herd, which is centred and heads up" : "",
                       scales[static_cast<std::size_t>(kindOf(quantity, settings))]);
}

/// One map, and whose it is.
struct MapOrder {
    AnalysedRecording subject;
    AnalysedRecording peer;
    MapFrame frame;
    MapQuantity quantity;
    FigureSettings settings;
    bool sharesAxes;

    const KernelMap& partOf(const SmoothMap& map) const {
        return quantity == MapQuantity::deviation ? map.spread : map.density;
    }

    Plot smoothPlot() const {
        const auto own = smoothMapOf(subject, frame);
        const auto other = peer ? smoothMapOf(peer, frame) : own;
        Plot plot =
            smoothMapPlot(partOf(*own), std::array{&partOf(*other)}, *subject.recording, frame, quantity, settings);
        for (const SmoothMap* one : {own.get(), sharesAxes ? other.get() : own.get()})
            for (const KernelMap* part : {&one->spread, &one->density})
                if (plot.map.bar && isDrawn(*part)) widenTo(plot, extentOf(*part));
        return plot;
    }

    Plot cellPlot() const {
        const bool classic = settings.classic;
        const CellMap& map = mapShown(*subject.analysis, frame, classic);
        if (std::ranges::none_of(map.cells, [&](const MapCell& cell) { return isShown(cell, classic); }))
            return plotSaying("No cell has enough visits. Try larger cells.");
        Plot plot = mapOver(extentOf(map, classic), frame, subject.units());
        if (sharesAxes && peer.analysis->map(frame).shownCells() > 0)
            widenTo(plot, extentOf(peer.analysis->map(frame), false));
        std::vector<double> values;
        for (const AnalysedRecording* side : {&subject, &peer})
            for (const MapCell& cell :
                 *side ? mapShown(*side->analysis, frame, classic).cells : std::span<const MapCell>())
                if (isShown(cell, classic)) values.push_back(valueOf(cell, quantity, classic));
        for (const MapCell& cell : map.cells)
            plot.map.cells.emplace_back(cell.centre,
                                        isShown(cell, classic) ? valueOf(cell, quantity, classic) : missing);
        plot.map.cell = map.cellSize;
        plot.map.bar = {scaleOver(values, quantity, settings), barLabel(quantity, settings, subject.units())};
        plot.caption = fmt::format("{} Cells are {} wide. Small grey squares have too few {}.",
                                   colourSentence(frame, quantity, settings),
                                   subject.units().lengthInWords(map.cellSize), classic ? "samples" : "visits");
        plot.source = subject.recording->provenance();
        if (frame == MapFrame::ground) addSite(plot, *subject.recording, settings);
        return plot;
    }

    Table numbers() const {
        if (!settings.mapsAreSmooth())
            return cellTable(mapShown(*subject.analysis, frame, settings.classic), subject.units());
        const auto map = smoothMapOf(subject, frame);
        return cellTable(cellsOf(*map, subject, frame, partOf(*map)), subject.units());
    }
};

} // namespace

Plot smoothMapPlot(const KernelMap& map, std::span<const KernelMap* const> others, const Recording& recording,
                   MapFrame frame, MapQuantity quantity, const FigureSettings& settings) {
    if (!isDrawn(map)) return plotSaying("No place has enough independent visits for a map.");
    const Units& units = recording.tracks.units;
    Plot plot = mapOver(extentOf(map), frame, units);
    std::vector<const KernelMap*> all(others.begin(), others.end());
    if (std::ranges::count(all, &map) == 0) all.push_back(&map);
    plot.map.surface = map;
    plot.map.bar = {scaleOver(all, quantity, settings), barLabel(quantity, settings, units)};
    plot.caption = fmt::format("{} It is smoothed by a Gaussian kernel (σ = {}, chosen on held-out data). It fades "
                               "where it rests on fewer than {} independent visits by animals, and is gone at {}.{}",
                               colourSentence(frame, quantity, settings), units.lengthInWords(map.bandwidth, 2),
                               KernelMap::fadingVisits.high, KernelMap::fadingVisits.low,
                               map.beatsTheMean ? ""
                                                : " Its pattern may be chance: it is not shown to predict independent "
                                                  "data better than one value for all places.");
    plot.source = recording.provenance();
    if (frame == MapFrame::ground) addSite(plot, recording, settings);
    return plot;
}

Figure mapFigure(const AnalysedRecording& subject, const AnalysedRecording& peer, MapFrame frame, MapQuantity quantity,
                 const FigureSettings& settings, const std::string& side) {
    constexpr std::array names{"deviation", "density", "occupancy"};
    constexpr std::array titles{"Deviation", "Local density", "Occupancy"};
    const bool ground = frame == MapFrame::ground;
    const auto which = static_cast<std::size_t>(quantity);
    const auto order =
        std::make_shared<const MapOrder>(MapOrder{subject, peer, frame, quantity, settings, !side.empty()});
    Figure figure = slowFigure(fmt::format("{}{}_map", ground ? "" : "herd_", names[which]),
                               fmt::format("{} {}", side.empty() ? titles[which] : "Deviation, " + side + ",",
                                           ground ? "on the ground" : "within the herd"),
                               [order] {
                                   if (order->subject.analysis->rows.samples.empty())
                                       return plotSaying("There are no samples to map.");
                                   return order->settings.mapsAreSmooth() ? order->smoothPlot() : order->cellPlot();
                               });
    figure.numbers = [order] { return order->numbers(); };
    return figure;
}

MapOverlay MapOverlay::of(const AnalysedRecording& subject, const AnalysedRecording& peer) {
    const auto own = smoothMapOf(subject, MapFrame::ground);
    const auto other = peer ? smoothMapOf(peer, MapFrame::ground) : own;
    const ColourScale scale = scaleOver(std::array{&own->spread, &other->spread}, MapQuantity::deviation, {});
    return {rasterOf(own->spread, {scale}), scale.range()};
}

std::array<Axis, 2> mapAxes(MapFrame frame, const Units& units) {
    const bool ground = frame == MapFrame::ground;
    return {Axis{withUnit(ground ? "x" : "Left to right", units.lengthLabel())},
            Axis{withUnit(ground ? "y" : "Rear to front", units.lengthLabel())}};
}

} // namespace drover
