#include "analysis/measure/samples.h"

#include "analysis/measure/persistence.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <mutex>
#include <numeric>

namespace drover {
namespace {

std::size_t fewestForReference(const Measurements& m) {
    return m.ofBodies() ? 6 : 3;
}

/// In a simulation, an animal's heading stands for its body.
std::vector<Vec2> bearingsOf(const Tracks& tracks, const Measurements& m) {
    std::vector<Vec2> bearings(tracks.position.size());
    for (std::size_t row = 0; row < bearings.size(); ++row) {
        const Vec2 way = tracks.body.empty() ? unit(m.velocity[row], {missing, missing})
                                             : direction(toRadians(tracks.body[row].bearing));
        bearings[row] = m.estimator.isAxial() ? way.x * way + way.y * leftOf(way) : way;
    }
    return bearings;
}

/// Whether the direction of travel is mostly jitter, while the bodies' axes hold still. Both are set against
/// themselves one velocity window later.
bool axesAreSteadier(const Tracks& tracks, const Estimator& estimator) {
    constexpr double mostlyNoise = 0.5; // a mean cosine at which noise is as large as the signal
    const auto frames = 2 * static_cast<std::size_t>(halfWindow(tracks, estimator) / cadenceOf(tracks).stride);
    const double travel = persistenceOver(tracks, frames);
    return travel < mostlyNoise && axisPersistenceOver(tracks, frames) > std::max(travel, mostlyNoise);
}

/// Takes the kind of orientation that was asked for, unless the data has only the other; else the one that it supports.
void settleOrientation(const Tracks& tracks, Measurements& m) {
    const bool hasBodies = tracks.hasBearings();
    const bool isOpen = m.estimator.orientation == Orientation::detect;
    if (isOpen) m.estimator.orientation = Orientation::velocity;
    if (m.ofBodies() && !hasBodies && !tracks.simulated) {
        m.estimator.orientation = Orientation::velocity;
        m.warnings.push_back(
            {"orientation_from_velocity",
             "The data has no body axes, so the orientation that is measured is that of the velocities."});
    } else if (!m.ofBodies() && hasBodies && std::ranges::none_of(m.velocity, isFinite)) {
        m.estimator.orientation = Orientation::body;
        m.warnings.push_back(
            {"orientation_from_bodies",
             "The data has no velocities, so the orientation that is measured is that of the bodies."});
    } else if (isOpen && hasBodies && axesAreSteadier(tracks, m.estimator)) {
        m.estimator.orientation = Orientation::body;
        m.warnings.push_back({"orientation_from_bodies",
                              "The orientation that is measured is that of the bodies' axes. The animals move so "
                              "little that their direction of travel is mostly jitter.",
                              "analysis.orientation"});
    }
    if (!m.ofBodies()) return;
    const bool faces =
        hasBodies ? tracks.bodiesFace() && m.estimator.bodyAs != BodyAs::axis : m.estimator.bodyAs == BodyAs::facing;
    m.estimator.bodyAs = faces ? BodyAs::facing : BodyAs::axis;
    m.bearing = bearingsOf(tracks, m);
}

Vec2 velocitySum(const Frame& frame, const std::vector<Vec2>& velocities, std::size_t fewest) {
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
    return count < fewest || cancels ? Vec2{} : sum;
}

/// A body leans towards a mean that it is a part of, the more so the fewer there are and the less they agree. Where
/// that differs from frame to frame, it passes for a law.
Reference suitableReference(const Tracks& tracks, const Measurements& m) {
    if (!m.ofBodies()) return Reference::herd;
    const std::vector<double> weights = valuesOf(tracks.frames, [&](const Frame& frame) {
        const double sum = length(velocitySum(frame, m.bearing, fewestForReference(m)));
        return sum > 0 ? 1 / sum : missing;
    });
    return median(weights) > 0.1 && quantile(weights, 0.75) - quantile(weights, 0.25) > 0.05 ? Reference::others
                                                                                             : Reference::herd;
}

double medianMovingSpeed(const Tracks& tracks, const std::vector<Vec2>& velocities) {
    const auto herdAnimals = static_cast<std::uint32_t>(std::ranges::count(tracks.animals, Role::sheep, &Animal::role));
    const auto speedOf = [&](const Vec2& velocity) {
        return length(velocity) > 0 && tracks.animal[&velocity - velocities.data()] < herdAnimals ? length(velocity)
                                                                                                  : missing;
    };
    return quantile(velocities, speedOf, 0.5);
}

inline Vec2 referenceOf(const Measurements& m, std::size_t frame, std::size_t row) {
    if (m.estimator.reference == Reference::neighbours) return m.crowding.velocityAround[row];
    const Vec2 sum = m.reference[frame];
    return m.estimator.reference == Reference::others && sum != Vec2{} ? sum - m.pointing()[row] : sum;
}

/// Null for a row that gives a sample.
inline std::size_t NotSampled::* whyNotSampled(const Tracks& tracks, const Measurements& m, std::size_t frame,
                                               std::size_t row) {
    if (!m.selection.has(frame, tracks.position[row])) return &NotSampled::notSelected;
    if (!isFinite(m.pointing()[row])) return &NotSampled::noVelocity;
    if (tracks.isFilled(row)) return &NotSampled::filled;
    if (referenceOf(m, frame, row) == Vec2{}) return &NotSampled::noReference;
    if (std::isnan(m.crowding.density[row])) return &NotSampled::noDensity;
    return m.ofBodies() || length(m.velocity[row]) > m.slowest() ? nullptr : &NotSampled::tooSlow;
}

/// Where each frame's samples begin, and where the last end. Adds the other rows to `m.notSampled`.
std::vector<std::size_t> countSamples(const Tracks& tracks, Measurements& m) {
    std::vector<std::size_t> starts(tracks.frames.size() + 1);
    std::mutex mutex;
    parallelFor(tracks.frames.size(), 64, [&](std::size_t begin, std::size_t end) {
        NotSampled without;
        for (std::size_t f = begin; f < end; ++f) {
            std::size_t count = 0;
            for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].herdEnd; ++row) {
                if (const auto cause = whyNotSampled(tracks, m, f, row))
                    ++(without.*cause);
                else
                    ++count;
            }
            starts[f + 1] = count;
        }
        const std::scoped_lock lock(mutex);
        m.notSampled += without;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
}

std::string whyNoSamples(const Tracks& tracks, const Measurements& m) {
    std::size_t largest = 0;
    for (const Frame& frame : tracks.frames) largest = std::max(largest, frame.herdSize());
    if (largest == 0) return "there are no herd animals";
    if (m.notSampled.notSelected == tracks.herdObservations())
        return "no animal is in analysis.region (if that is in the file's own coordinates, give --set "
               "analysis.region_in=file)";
    if (largest < fewestForReference(m))
        return fmt::format("the herd has only {} in a frame, and a deviation from the herd needs at least {}",
                           counted(largest, "animal"), fewestForReference(m));
    if (m.ofBodies() && m.notSampled.noDensity == 0) return "no frame has 6 animals whose bodies have a bearing";
    if (m.notSampled.noVelocity == tracks.herdObservations())
        return tracks.hasIdentities ? "no animal is seen for long enough to have a velocity"
                                    : "without an id column, or vx and vy, there are no velocities";
    if (!m.ofBodies() && std::isnan(m.medianSpeed)) return "the herd never moves, so no animal has a heading";
    if (m.notSampled.tooSlow > 0) return "every animal that could give one is too slow";
    if (m.notSampled.noDensity > 0)
        return "no animal has a local density: too few share a frame, or they share one spot";
    return "no frame has 3 animals with velocities and a mean velocity other than zero";
}

} // namespace

Vec2 Measurements::forwardIn(std::size_t frame) const {
    if (!estimator.isAxial() || reference[frame] == Vec2{}) return unit(reference[frame]);
    return direction(angleBetween({1, 0}, reference[frame]) / 2);
}

void takeSamples(const Tracks& tracks, Measurements& m, Progress& progress) {
    const std::vector<Vec2>& pointing = m.pointing();
    const double share = m.estimator.isAxial() ? 0.5 : 1;
    std::vector<std::size_t> starts;
    const auto prepare = [&] {
        parallelDo({[&] { m.medianSpeed = medianMovingSpeed(tracks, m.velocity); },
                    [&] {
                        m.reference.clear();
                        for (const Frame& frame : tracks.frames)
                            m.reference.push_back(velocitySum(frame, pointing, fewestForReference(m)));
                    }});
        starts = countSamples(tracks, m);
    };
    parallelDo({[&] { assignInParallel(m.samples, tracks.herdObservations()); }, prepare});
    m.samples.resize(starts.back());
    m.angles.resize(tracks.frames.size());
    parallelFor(tracks.frames.size(), 64, [&](std::size_t begin, std::size_t end) {
        progress.check();
        std::size_t next = starts[begin];
        for (auto f = static_cast<std::uint32_t>(begin); f < end; ++f) {
            AngleSums angles;
            const bool all = starts[f + 1] - starts[f] == tracks.frames[f].herdSize();
            for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].herdEnd; ++row) {
                if (!all && whyNotSampled(tracks, m, f, row) != nullptr) continue;
                const Vec2 reference = referenceOf(m, f, row);
                const Vec2 seen{dot(reference, pointing[row]), cross(reference, pointing[row])};
                const double angle = seen.x > 0 ? std::atan(seen.y / seen.x) : std::atan2(seen.y, seen.x); // quicker
                m.samples[next] = {static_cast<std::uint32_t>(row),
                                   f,
                                   share * angle,
                                   m.crowding.density[row],
                                   length(m.velocity[row]),
                                   unit(seen, {1, 0})};
                angles += m.samples[next++].sums();
            }
            m.angles[f] = angles;
        }
    });
}

Measurements measureRows(const Tracks& tracks, const Estimator& estimator, Progress& progress,
                         const SelectionSettings& selection) {
    Measurements m{.estimator = estimator, .selection = {tracks, selection}};
    const auto findVelocities = [&] {
        m.velocity = velocitiesOf(tracks, estimator, progress);
        settleOrientation(tracks, m);
    };
    if (estimator.reference == Reference::neighbours) {
        findVelocities();
        m.crowding = crowdingOf(tracks, estimator, m.pointing(), progress);
    } else {
        parallelDo({findVelocities, [&] { m.crowding = crowdingOf(tracks, estimator, {}, progress); }});
    }
    if (!usesOwnVelocities(tracks, estimator)) m.estimator.velocity = VelocitySource::positions;
    if (estimator.reference == Reference::detect) m.estimator.reference = suitableReference(tracks, m);
    m.estimator.neighbours = m.crowding.fewestNeighbours;
    m.estimator.radius = m.crowding.radius;
    takeSamples(tracks, m, progress);
    if (m.estimator.neighbours < estimator.neighbours && tracks.density.empty())
        m.warnings.push_back({"fewer_neighbours",
                              fmt::format("With a herd of only {}, local density uses {} neighbours in place of {}.",
                                          m.estimator.neighbours + 1, m.estimator.neighbours, estimator.neighbours),
                              "analysis.neighbours"});
    if (m.samples.empty())
        m.warnings.push_back({"no_samples", fmt::format("There are no samples, and so no maps and no laws: {}.",
                                                        whyNoSamples(tracks, m))});
    return m;
}

double densityQuantile(std::span<const Sample> samples, double fraction) {
    return quantile(samples, &Sample::density, fraction);
}

} // namespace drover
