#include "analysis/law/detector_error.h"

#include "analysis/law/least_squares.h"

namespace drover {
namespace {

/// The spread of the network's axes over that of published boxes, against animals per square body length. Its noise
/// spreads the axes of lone animals, and it turns crowded ones towards each other. `./dev validate detector` measures
/// it; this is the mean of the lines of two clips (docs/validation.md, "Video").
constexpr Line spreadRatio{1.08, -0.082};
/// Animals per square body length. The line is not extrapolated beyond this.
constexpr double densestMeasured = 2.5;

} // namespace

double slopeOfDetectorError(const Tracks& tracks, const Analysis& analysis) {
    const Fit& law = *analysis.law;
    std::vector<std::vector<double>> inBodyLengths(law.bins.tops.size());
    for (const Sample& sample : analysis.rows.samples)
        inBodyLengths[law.bins.binOf(sample.density)].push_back(sample.density *
                                                                square(tracks.body[sample.row].length));
    std::vector<Vec2> corrected;
    for (const FitPoint& point : law.points) {
        const double crowding = median(inBodyLengths[point.group]);
        if (std::isnan(crowding)) return missing;
        corrected.push_back({point.density, point.spread / spreadRatio.at(std::min(crowding, densestMeasured))});
    }
    return law.line.slope - fitLine(corrected).value().line.slope;
}

} // namespace drover
