#pragma once

#include "analysis/measure/angle_sums.h"
#include "analysis/measure/group_measures.h"

namespace drover {

enum class MapFrame : std::uint8_t {
    ground,
    herd, ///< centred on the herd, and turned so that it travels up
};

struct MapCell {
    Vec2 centre;
    std::size_t observations = 0;
    AngleSums angles;
    double visits = 0;
    double spread = missing;      ///< degrees, as VisitSpread has it
    double plainSpread = missing; ///< of its samples, with no regard to visits
    double meanAngle = missing;   ///< degrees
    double meanDensity = missing; ///< over its samples
    double meanSpeed = missing;   ///< over its samples
    double occupancy = 0;         ///< observations per frame and unit area
    bool hasSamples = false;      ///< enough for the fit by occupancy
    bool shown = false;           ///< it has enough visits too
};

/// Square cells with edges on multiples of `cellSize`. Only cells that an animal entered exist.
struct CellMap {
    MapFrame frame = MapFrame::ground;
    double cellSize = 1;
    std::vector<MapCell> cells; ///< from south to north, then west to east
    std::vector<std::uint32_t> cellOfSample;
    /// The cell, in the herd's frame, of a sample from a herd that goes no way as a whole.
    static constexpr std::uint32_t nowhere = UINT32_MAX;

    std::size_t shownCells() const {
        return static_cast<std::size_t>(std::ranges::count(cells, true, &MapCell::shown));
    }
};

/// A position in the herd's frame, in which the herd goes `forward`.
inline Vec2 withinTheHerd(Vec2 position, Vec2 centroid, Vec2 forward, Vec2 period) {
    const Vec2 offset = shortest(position - centroid, period);
    return {cross(offset, forward), dot(offset, forward)};
}

struct MapRequest {
    MapFrame frame = MapFrame::ground;
    std::optional<double> cellSize; ///< if none, the smallest round number that shows most samples
    std::size_t fewestSamples = 30;
    double correlationTime = 0;
};

CellMap makeMap(const Tracks& tracks, const Measurements& rows, std::span<const FrameMeasures> frames,
                const MapRequest& request, Progress& progress);

/// If under half the samples of a `map` lie in cells with enough visits, that with the smallest round cells where they
/// do.
std::optional<CellMap> widenedMap(const CellMap& map, const Tracks& tracks, const Measurements& rows,
                                  std::span<const FrameMeasures> frames, MapRequest request, Progress& progress);

} // namespace drover
