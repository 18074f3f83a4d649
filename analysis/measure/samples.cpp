#include "analysis/measure/samples.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t fewestForReference = 3;

Vec2 meanVelocity(const Frame& frame, const std::vector<Vec2>& velocities) {
    Vec2 sum;
    double speeds = 0;
    std::size_t count = 0;
    for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
        if (!isFinite(velocities[row])) continue;
        sum += velocities[row];
        speeds += length(velocities[row]);
        ++count;
    }
    const bool cancels = length(sum) <= 1e-12 * speeds; // what is left is rounding, with no direction
    return count < fewestForReference || cancels ? Vec2{} : sum / static_cast<double>(count);
}

double medianMovingSpeed(const Tracks& tracks, const std::vector<Vec2>& velocities) {
    std::vector<double> speeds;
    speeds.reserve(velocities.size());
    for (const Frame& frame : tracks.frames)
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            if (const double speed = length(velocities[row]); speed > 0) speeds.push_back(speed);
    return median(std::move(speeds));
}

std::string whyNoSamples(const Tracks& tracks, const Measurements& m) {
    std::size_t largest = 0;
    for (const Frame& frame : tracks.frames) largest = std::max(largest, frame.herdSize());
    if (largest == 0) return "there are no herd animals";
    if (largest < fewestForReference)
        return fmt::format("the herd has only {} in a frame, and a deviation from the herd needs at least 3",
                           counted(largest, "animal"));
    if (m.notSampled.noVelocity == tracks.herdObservations())
        return tracks.hasIdentities ? "no animal is seen for long enough to have a velocity"
                                    : "without an id column, or vx and vy, there are no velocities";
    if (std::isnan(m.medianSpeed)) return "the herd never moves, so no animal has a heading";
    if (m.notSampled.tooSlow > 0) return "every animal that could give one is too slow";
    if (m.notSampled.noDensity > 0)
        return "no animal has a local density: too few share a frame, or they share one spot";
    return "no frame has 3 animals with velocities and a mean velocity other than zero";
}

} // namespace

Measurements measureRows(const Tracks& tracks, const Estimator& estimator, Progress& progress) {
    Measurements m{.estimator = estimator,
                   .velocity = velocitiesOf(tracks, estimator, progress),
                   .crowding = crowdingOf(tracks, estimator, progress)};
    if (!usesOwnVelocities(tracks, estimator)) m.estimator.velocity = VelocitySource::positions;
    m.estimator.neighbours = m.crowding.fewestNeighbours;
    m.medianSpeed = medianMovingSpeed(tracks, m.velocity);
    const double slowest = estimator.slowShare * m.medianSpeed;

    m.samples.reserve(tracks.herdObservations());
    for (std::uint32_t f = 0; f < tracks.frames.size(); ++f) {
        progress.check();
        const Frame& frame = tracks.frames[f];
        const Vec2 reference = m.reference.emplace_back(meanVelocity(frame, m.velocity));
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            const double speed = length(m.velocity[row]);
            const double density = m.crowding.density[row];
            if (!std::isfinite(speed))
                ++m.notSampled.noVelocity;
            else if (tracks.isFilled(row))
                ++m.notSampled.filled;
            else if (reference == Vec2{})
                ++m.notSampled.noReference;
            else if (std::isnan(density))
                ++m.notSampled.noDensity;
            else if (!(speed > slowest))
                ++m.notSampled.tooSlow;
            else
                m.samples.push_back(
                    {static_cast<std::uint32_t>(row), f, angleBetween(reference, m.velocity[row]), density, speed});
        }
    }

    if (m.estimator.neighbours < estimator.neighbours && tracks.density.empty())
        m.warnings.push_back(fmt::format("With a herd of only {}, local density uses {} neighbours in place of {}.",
                                         m.estimator.neighbours + 1, m.estimator.neighbours, estimator.neighbours));
    if (m.samples.empty())
        m.warnings.push_back(
            fmt::format("There are no samples, and so no maps and no laws: {}.", whyNoSamples(tracks, m)));
    return m;
}

double densityQuantile(std::span<const Sample> samples, double fraction) {
    std::vector<double> densities(samples.size());
    std::ranges::transform(samples, densities.begin(), &Sample::density);
    return quantile(std::move(densities), fraction);
}

} // namespace drover
