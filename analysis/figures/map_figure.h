#pragma once

#include "analysis/figures/figure.h"
#include "analysis/figures/figure_settings.h"

namespace drover {

enum class MapQuantity : std::uint8_t { deviation, density, occupancy };

/// What the map beside the deviation map shows.
inline MapQuantity crowdingShown(const FigureSettings& settings) {
    return settings.classic ? MapQuantity::occupancy : MapQuantity::density;
}

/// The colours of a map. If `peer` is not empty, the scale also covers its map, so that the two can be compared.
ColourScale mapScale(const AnalysedRecording& subject, const AnalysedRecording& peer, MapFrame frame,
                     MapQuantity quantity, const FigureSettings& settings);

/// With a `side`, such as "real", the title names that, and the axes also cover the peer's map.
Figure mapFigure(const AnalysedRecording& subject, const AnalysedRecording& peer, MapFrame frame, MapQuantity quantity,
                 const FigureSettings& settings, const std::string& side = {});

/// Their labels.
std::array<Axis, 2> mapAxes(MapFrame frame, const Units& units);

} // namespace drover
