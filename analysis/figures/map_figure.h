#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"
#include "analysis/figures/plot.h"

namespace drover {

enum class MapQuantity : std::uint8_t { deviation, density, occupancy };

/// What the map beside the deviation map shows.
inline MapQuantity crowdingShown(const FigureSettings& settings) {
    return settings.classic ? MapQuantity::occupancy : MapQuantity::density;
}

/// If `peer` is not empty, the colours also cover its map, so that the two can be compared. With a `side`, such as
/// "real", the title names that, and the axes cover the peer's map too.
Figure mapFigure(const AnalysedRecording& subject, const AnalysedRecording& peer, MapFrame frame, MapQuantity quantity,
                 const FigureSettings& settings, const std::string& side = {});

/// A smooth map of the spread or the density, whose colours also cover the `others`.
Plot smoothMapPlot(const KernelMap& map, std::span<const KernelMap* const> others, const Recording& recording,
                   MapFrame frame, MapQuantity quantity, const FigureSettings& settings);

/// The smooth map of the spread, to lay on a view of the ground. It can take a second.
struct MapOverlay {
    Raster raster;
    Range degrees;

    static MapOverlay of(const AnalysedRecording& subject, const AnalysedRecording& peer);
};

/// Their labels.
std::array<Axis, 2> mapAxes(MapFrame frame, const Units& units);

} // namespace drover
