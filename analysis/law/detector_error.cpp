#include "analysis/law/detector_error.h"

#include "core/base/random.h"
#include "core/space/local_density.h"

namespace drover {
namespace {

// From `./dev validate detector`. The detector turns an axis towards the mean of its three nearest, by a share of their
// difference that grows with the density in animals per square body length.
constexpr double pullAlone = 0.03;
constexpr double pullByDensity = 0.10;
constexpr double mostPull = 0.35;
constexpr double axisNoise = 7; // degrees, at any density
constexpr int drawsOfErrors = 4;

/// For each row, the angle in radians by which its neighbours would turn its axis.
std::vector<double> pullsOfNeighbours(const Tracks& tracks) {
    std::vector<double> pulls(tracks.position.size());
    NeighbourSearch search;
    std::vector<Neighbour> nearest;
    for (const Frame& frame : tracks.frames) {
        const auto bodies = std::span(tracks.body).subspan(frame.begin, frame.herdSize());
        const double area = square(quantile(bodies, &BodyShape::length, 0.5));
        search.rebuild(tracks.herdOf(frame), std::span(tracks.animal).subspan(frame.begin, frame.herdSize()));
        const auto doubled = [&](std::size_t slot) {
            return direction(2 * toRadians(bodies[search.order()[slot]].bearing));
        };
        for (std::size_t slot = 0; slot < search.size() && search.size() > 5; ++slot) {
            search.nearest(slot, 5, nearest);
            Vec2 around;
            for (const Neighbour& other : std::span(nearest).first(3))
                if (isFinite(doubled(other.slot))) around += doubled(other.slot);
            const double share = std::fmin(pullAlone + pullByDensity * area * localDensity(nearest), mostPull);
            pulls[frame.begin + search.order()[slot]] = share * cross(doubled(slot), unit(around)) / 2;
        }
    }
    return pulls;
}

} // namespace

double slopeOfDetectorError(const Tracks& tracks, const Analysis& analysis) {
    if (!(quantile(tracks.body, &BodyShape::length, 0.5) > 0)) return missing;
    const std::vector<double> pulls = pullsOfNeighbours(tracks);
    const SampleAngles once = anglesFrom(tracks, analysis, analysis.rows.bearing, false);
    const double factor = analysis.rows.estimator.isAxial() ? 2 : 1;
    double sum = 0;
    for (int draw = 0; draw < drawsOfErrors; ++draw) {
        Random random(1, draw / 2, 0, Purpose::analysis);
        const double noise = toRadians(draw % 2 == 0 ? axisNoise : -axisNoise); // opposite draws cancel their luck
        std::vector<Vec2> bearings = analysis.rows.bearing;
        for (std::size_t row = 0; row < bearings.size(); ++row)
            bearings[row] = turned(bearings[row], factor * (pulls[row] + noise * random.normal()));
        sum += slopeBeyond(analysis, anglesFrom(tracks, analysis, bearings, false), once).value;
    }
    return sum / drawsOfErrors;
}

} // namespace drover
