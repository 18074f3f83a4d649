#include "analysis/compare/recording_faults.h"

#include "analysis/clean/path_steps.h"
#include "analysis/run/step_runs.h"
#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <numbers>
#include <utility>

namespace drover {
namespace {

double jitterOf(std::span<const StepRun> runs) {
    if (runs.empty()) return 0;
    // Jitter adds −4 and +1 times its variance to these. In true motion the first is seldom under the second, or twice
    // that if it is negative.
    const auto [same, next, afterNext] = changeCovariances(runs);
    return std::sqrt(std::fmax(0, std::min((afterNext - next) / 5, (2 * afterNext - next) / 6)));
}

/// The calmest stretches set a limit to the jitter that every point has, as true motion can only add to it.
double outlierVarianceShareOf(std::span<const StepRun> runs, double jitter) {
    // A third difference has 20 times the variance, and a quarter of unit normal pairs are shorter than √(2 ln 4/3).
    const double calm = quantile(runs, [](const StepRun& run) { return length(run[2] - 2 * run[1] + run[0]); }, 0.25);
    return jitter > 0 ? std::fmax(0, 1 - square(calm / jitter) / (40 * std::log(4.0 / 3))) : 0;
}

double jitterIn(const Tracks& tracks) {
    return jitterOf(stepRunsOf(tracks, cadenceOf(tracks).stride));
}

/// The least step along `axis`, if nearly all others are whole multiples of it.
double roundingOf(std::span<const StepRun> runs, double Vec2::* axis) {
    const double usual =
        quantile(runs, [](const StepRun& run) { return length(run[0]) > 0 ? length(run[0]) : missing; }, 0.5);
    std::vector<double> sizes;
    for (const StepRun& run : runs)
        if (const double size = std::abs(run[0].*axis); size > 0.02 * usual) sizes.push_back(size);
    // Animals of one speed on a straight course also make steps of one size, but never none.
    if (sizes.size() == runs.size()) return 0;
    for (const double share : {0.02, 0.1}) { // some points may be interpolated, and off the grid
        const double least = quantile(sizes, share);
        // The grid may itself be written with few digits, so it is the mean over the short steps.
        const double grid =
            momentsOf(valuesOf(sizes, [&](double size) {
                return Range{0.9, 4.5}.contains(size / least) ? size / std::round(size / least) : missing;
            })).mean;
        const auto whole = std::ranges::count_if(sizes, [&](double size) {
            return std::abs(std::remainder(size / grid, 1)) < 0.1 * std::sqrt(std::min(4.0, size / grid));
        });
        if (grid > 0.03 * usual && static_cast<double>(whole) > 0.9 * static_cast<double>(sizes.size())) return grid;
    }
    return 0;
}

void roundPositions(Tracks& tracks, Vec2 grid) {
    for (Vec2& at : tracks.position)
        at = wrapped({grid.x * std::round(at.x / grid.x), grid.y * std::round(at.y / grid.y)}, tracks.period);
}

/// The chance that a gap begins, and its mean length in frames.
std::pair<double, double> gapsOf(const Tracks& tracks, double interval) {
    double steps = 0;
    std::vector<double> gaps;
    for (const Step& step : stepsOf(tracks)) {
        if (tracks.roleOf(step.toRow) != Role::sheep) continue;
        ++steps;
        // Where whole frames are missing, nobody was lost.
        const double sinceLastFrame = tracks.frames[step.toFrame].time - tracks.frames[step.toFrame - 1].time;
        if (const double lost = std::round((step.duration - sinceLastFrame) / interval); lost > 0) gaps.push_back(lost);
    }
    return {static_cast<double>(gaps.size()) / std::max(steps, 1.0), gaps.empty() ? 1 : momentsOf(gaps).mean};
}

void dropPoints(std::vector<Path>& paths, double lossChance, double gapFrames) {
    for (std::uint32_t p = 0; p < paths.size(); ++p) {
        Random random(1, 0, p, Purpose::analysis);
        bool lost = false;
        if (paths[p].animal.role == Role::sheep)
            std::erase_if(paths[p].points, [&](const Observation& /*point*/) {
                return std::exchange(lost, random.chance(lost ? 1 - 1 / gapFrames : lossChance));
            });
    }
}

} // namespace

RecordingFaults RecordingFaults::of(const Tracks& tracks) {
    RecordingFaults faults = ofPositions(tracks);
    const auto [lossChance, gapFrames] = gapsOf(tracks, faults.interval);
    faults.lossChance = lossChance;
    faults.gapFrames = gapFrames;
    return faults;
}

RecordingFaults RecordingFaults::ofPositions(const Tracks& tracks) {
    const Cadence cadence = cadenceOf(tracks);
    const std::vector<StepRun> runs = stepRunsOf(tracks, cadence.stride);
    RecordingFaults faults{cadence.interval, jitterOf(runs)};
    const Vec2 grid{roundingOf(runs, &Vec2::x), roundingOf(runs, &Vec2::y)};
    const double outlierVarianceShare = outlierVarianceShareOf(runs, faults.jitter);
    if (grid.x > 0 && grid.y > 0) {
        faults.rounding = grid;
        // Where rounded positions stand quite still, they have no jitter but the rounding's.
        faults.jitter =
            std::max(faults.jitter * std::sqrt(1 - outlierVarianceShare), std::sqrt(faults.roundingVariance()));
    } else {
        faults.outlierVarianceShare = outlierVarianceShare;
    }
    return faults;
}

std::string RecordingFaults::description(const Units& units) const {
    std::vector<std::string> parts;
    if (square(jitter) > 1.01 * roundingVariance()) parts.push_back("a jitter of " + units.lengthInWords(jitter, 2));
    if (rounding.x > 0)
        parts.push_back("positions rounded to " + units.lengthInWords((rounding.x + rounding.y) / 2, 2));
    if (lossChance > 0)
        parts.push_back(fmt::format("gaps of {} frames on average after {} % of the points", rounded(gapFrames, 2),
                                    rounded(100 * lossChance, 2)));
    return joined(parts, ", and ");
}

void spoilPositions(Tracks& tracks, const RecordingFaults& faults) {
    double has = faults.jitter > 0 ? square(jitterIn(tracks)) : 0;
    has += faults.roundingVariance();
    const double lacking = std::sqrt(std::max(0.0, square(faults.jitter) - has));
    for (std::size_t row = 0; lacking > 0 && row < tracks.position.size(); ++row) {
        Random random(3, row, 0, Purpose::analysis);
        const double share =
            1 - faults.outlierVarianceShare +
            (random.chance(RecordingFaults::outlierRate) ? faults.outlierVarianceShare / RecordingFaults::outlierRate
                                                         : 0);
        tracks.position[row] =
            wrapped(tracks.position[row] + lacking * std::sqrt(share) * random.normalPair(), tracks.period);
    }
    if (faults.rounding.x > 0) roundPositions(tracks, faults.rounding);
}

std::optional<Tracks> withFaults(const Tracks& clean, const RecordingFaults& faults) {
    constexpr double alike = 1.1; // two recordings by one tracker differ this much
    if (!clean.hasIdentities) return std::nullopt;
    const RecordingFaults own = RecordingFaults::of(clean);
    const bool slower = faults.interval > 1.01 * own.interval;
    const bool loses = faults.lossChance > 2 * own.lossChance;
    RecordingFaults ofPositions = faults;
    if (faults.rounding.x <= alike * own.rounding.x) ofPositions.rounding = {};
    if (!slower && faults.jitter <= alike * own.jitter) ofPositions.jitter = 0;
    if (!slower && !loses && ofPositions.rounding.x + ofPositions.jitter == 0) return std::nullopt;

    std::vector<Path> paths = pathsOf(clean);
    if (slower)
        resamplePaths(paths, faults.interval, infinity, clean.period,
                      [](const Path& /*path*/, const Observation& /*point*/) {});
    if (loses) dropPoints(paths, faults.lossChance - own.lossChance, faults.gapFrames);
    Tracks faulty = builderOf(paths, clean).build().tracks;
    faulty.units = clean.units;
    faulty.period = clean.period;
    faulty.simulated = clean.simulated;
    faulty.conditions = clean.conditions;
    spoilPositions(faulty, ofPositions);
    return faulty;
}

} // namespace drover
