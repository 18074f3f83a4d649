#include "analysis/compare/recording_faults.h"

#include "analysis/clean/path_steps.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

double jitterOf(std::span<const Path> paths, double interval, Vec2 period) {
    std::vector<double> sizes;
    for (const Path& path : paths) {
        const std::vector<Observation>& p = path.points;
        const auto stepTo = [&](std::size_t i) { return shortest(p[i].position - p[i - 1].position, period); };
        for (std::size_t i = 3; i < p.size() && path.isIdentified() && path.animal.role == Role::sheep; ++i)
            if (p[i].time - p[i - 3].time < 3.5 * interval)
                sizes.push_back(length(stepTo(i) - 2 * stepTo(i - 1) + stepTo(i - 2)));
    }
    // A third difference has 20 times the variance, and the median length of a unit normal pair is √(2 ln 2).
    return sizes.empty() ? 0 : median(sizes) / std::sqrt(40 * std::numbers::ln2);
}

} // namespace

RecordingFaults RecordingFaults::of(const Tracks& tracks) {
    const std::vector<Path> paths = pathsOf(tracks);
    const double interval = cadenceOf(tracks).interval;
    double steps = 0;
    std::vector<double> gaps;
    for (const Path& path : paths) {
        for (std::size_t i = 1; i < path.points.size() && path.isIdentified() && path.animal.role == Role::sheep;
             ++i, ++steps)
            if (const double lost = std::round((path.points[i].time - path.points[i - 1].time) / interval) - 1;
                lost > 0)
                gaps.push_back(lost);
    }
    return {interval, jitterOf(paths, interval, tracks.period), static_cast<double>(gaps.size()) / std::max(steps, 1.0),
            gaps.empty() ? 1 : momentsOf(gaps).mean};
}

std::string RecordingFaults::description(const Units& units) const {
    return fmt::format("a frame every {} {}, a jitter of {}, and {}", rounded(interval), units.time,
                       units.lengthInWords(jitter, 2),
                       lossChance > 0 ? fmt::format("gaps of {} frames on average after {} % of the points",
                                                    rounded(gapFrames, 2), rounded(100 * lossChance, 2))
                                      : "no gaps");
}

Tracks withFaults(const Tracks& clean, const RecordingFaults& faults) {
    std::vector<Path> paths = pathsOf(clean);
    if (std::abs(cadenceOf(clean).interval / faults.interval - 1) > 0.01)
        resamplePaths(paths, faults.interval, infinity, clean.period,
                      [](const Path& /*path*/, const Observation& /*point*/) {});
    const double jitter =
        std::sqrt(std::max(0.0, square(faults.jitter) - square(jitterOf(paths, faults.interval, clean.period))));
    for (std::uint32_t p = 0; p < paths.size(); ++p) {
        Random random(1, 0, p, Purpose::analysis);
        std::vector<Observation> seen;
        bool lost = false;
        for (Observation point : paths[p].points) {
            point.position = wrapped(point.position + jitter * random.normalPair(), clean.period);
            point.velocity = {missing, missing};
            point.filled = false;
            if (!lost) seen.push_back(point);
            lost = paths[p].animal.role == Role::sheep &&
                   random.chance(lost ? 1 - 1 / faults.gapFrames : faults.lossChance);
        }
        paths[p].points = std::move(seen);
    }
    Tracks faulty = builderOf(paths, clean).build().tracks;
    faulty.units = clean.units;
    faulty.period = clean.period;
    faulty.simulated = clean.simulated;
    return faulty;
}

} // namespace drover
