#include "analysis/measure/samples.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr std::size_t fewestForReference = 3;

Vec2 velocitySum(const Frame& frame, const std::vector<Vec2>& velocities) {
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
    return count < fewestForReference || cancels ? Vec2{} : sum;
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
    if (m.notSampled.notSelected == tracks.herdObservations()) return "no animal is in analysis.region";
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

void takeSamples(const Tracks& tracks, Measurements& m, Progress& progress) {
    m.medianSpeed = medianMovingSpeed(tracks, m.velocity);
    m.samples.reserve(tracks.herdObservations());
    for (std::uint32_t f = 0; f < tracks.frames.size(); ++f) {
        progress.check();
        const Frame& frame = tracks.frames[f];
        const Vec2 sum = m.reference.emplace_back(velocitySum(frame, m.velocity));
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            const double speed = length(m.velocity[row]);
            const double density = m.crowding.density[row];
            Vec2 reference = m.estimator.reference == Reference::neighbours ? m.crowding.velocityAround[row] : sum;
            if (m.estimator.reference == Reference::others && sum != Vec2{}) reference -= m.velocity[row];
            if (!m.selection.has(f, tracks.position[row]))
                ++m.notSampled.notSelected;
            else if (!std::isfinite(speed))
                ++m.notSampled.noVelocity;
            else if (tracks.isFilled(row))
                ++m.notSampled.filled;
            else if (reference == Vec2{})
                ++m.notSampled.noReference;
            else if (std::isnan(density))
                ++m.notSampled.noDensity;
            else if (!(speed > m.slowest()))
                ++m.notSampled.tooSlow;
            else
                m.samples.push_back(
                    {static_cast<std::uint32_t>(row), f, angleBetween(reference, m.velocity[row]), density, speed});
        }
    }
}

Measurements measureRows(const Tracks& tracks, const Estimator& estimator, Progress& progress,
                         const SelectionSettings& selection) {
    Measurements m{.estimator = estimator,
                   .selection = {tracks, selection},
                   .velocity = velocitiesOf(tracks, estimator, progress)};
    m.crowding = crowdingOf(tracks, estimator, m.velocity, progress);
    if (!usesOwnVelocities(tracks, estimator)) m.estimator.velocity = VelocitySource::positions;
    m.estimator.neighbours = m.crowding.fewestNeighbours;
    m.estimator.radius = m.crowding.radius;
    takeSamples(tracks, m, progress);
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
