#include "analysis/clean/faults.h"

#include "core/base/statistics.h"

#include <algorithm>
#include <map>

namespace drover {

namespace {

constexpr double loneInUsualSpeeds = 25;
constexpr double jumpInUsualSpeeds = 5;
constexpr double gapInIntervals = 1.5;

double usualInterval(std::span<const Step> steps) {
    return usualOf(steps, 0.5, [](const Step& step) { return step.duration; });
}

/// If the animals of a clip are logged at different rates, an interval that three in four of them keep up with.
std::optional<double> intervalOfMixedRates(const Tracks& tracks, std::span<const Step> steps) {
    constexpr std::size_t fewestSteps = 8;
    std::map<std::uint32_t, std::map<std::uint32_t, std::vector<double>>> durations; // by clip and animal
    // A stride that is prime does not fall in with the number of animals.
    for (std::size_t i = 0; i < steps.size(); i += steps.size() > 1'000'000 ? 101 : 1)
        durations[tracks.frames[steps[i].toFrame].clip][tracks.animal[steps[i].toRow]].push_back(steps[i].duration);
    std::vector<double> intervals;
    bool mixed = false;
    for (const auto& [clip, animals] : durations) {
        Range own = Range::none();
        for (const auto& [animal, times] : animals) {
            // An animal that is often missed is not on a slower clock, so its steps must be regular.
            if (times.size() >= fewestSteps && quantile(times, 0.1) > 0.8 * median(times))
                own.include(intervals.emplace_back(median(times)));
        }
        mixed = mixed || own.high > gapInIntervals * own.low;
    }
    if (!mixed) return std::nullopt;
    std::ranges::sort(intervals);
    return intervals[(3 * intervals.size() + 3) / 4 - 1];
}

} // namespace

std::vector<std::uint32_t> loneFixesOf(const Tracks& tracks, std::span<const Step> steps) {
    const auto distance = [&](std::uint32_t a, std::uint32_t b) { return distanceOf({a, b}, tracks); };
    const auto speedOf = [&](const Step& step) { return distanceOf(step, tracks) / step.duration; };
    const double fastest = loneInUsualSpeeds * usualOf(steps, 0.9, speedOf);
    const bool inMetresAndSeconds = tracks.units.inMetres() && !tracks.units.timeInFrames();
    struct Leaps {
        std::optional<std::uint32_t> from;
        std::optional<std::uint32_t> to;
        bool alsoWalks = false;
    };
    // Between slow fixes, an animal that mostly rests may well walk to water and back.
    constexpr double briskWalk = 2; // m/s
    const auto isLeap = [&](const Step& step) {
        return speedOf(step) > fastest && (!inMetresAndSeconds || step.duration < 1 || speedOf(step) > briskWalk);
    };
    std::map<std::uint32_t, Leaps> ends;
    for (const Step& step : steps) {
        if (!isLeap(step)) continue;
        ends[step.toRow].from = step.fromRow;
        ends[step.fromRow].to = step.toRow;
    }
    for (std::size_t i = 0; i < steps.size() && !ends.empty(); ++i)
        for (const std::uint32_t row : {steps[i].fromRow, steps[i].toRow})
            if (const auto end = ends.find(row); end != ends.end() && !isLeap(steps[i])) end->second.alsoWalks = true;

    std::vector<std::uint32_t> lone;
    for (const auto& [row, leaps] : ends) {
        if (leaps.alsoWalks) continue;
        const bool returns =
            leaps.from && leaps.to && distance(*leaps.from, *leaps.to) < distance(*leaps.from, row) / 5;
        // At the end of a track, its one neighbour must itself be on a sound stretch.
        const bool strayEnd = !(leaps.from && leaps.to) && ends.at(leaps.from ? *leaps.from : *leaps.to).alsoWalks;
        if (returns || strayEnd) lone.push_back(row);
    }
    return lone;
}

std::optional<double> ownClocksInterval(const Tracks& tracks, std::span<const Step> steps) {
    // With a common clock, an animal's step leads to the very next frame; with its own, it passes the others' fixes.
    const std::optional<double> mixed = intervalOfMixedRates(tracks, steps);
    const double interval = mixed.value_or(usualInterval(steps));
    double usual = 0;
    double passing = 0;
    for (const Step& step : steps) {
        if (step.duration > gapInIntervals * interval) continue;
        ++usual;
        passing += step.fromRow < tracks.frames[step.toFrame - 1].begin ? 1 : 0;
    }
    if (!mixed && passing <= 0.1 * usual) return std::nullopt;
    // Clocks tick at round intervals, and the median is off by their jitter.
    const double precision = roundNumberBelow(interval / 20);
    const double round = precision * std::round(interval / precision);
    const double rate = std::round(1 / interval);
    return interval < 1 && std::abs(rate * interval - 1) < 0.03 ? 1 / rate : round;
}

std::vector<Flag> flagsOf(const Tracks& tracks, std::span<const Step> steps) {
    const auto speedOf = [&](const Step& step) { return distanceOf(step, tracks) / step.duration; };
    const double longest = gapInIntervals * usualInterval(steps);
    const double fastest = jumpInUsualSpeeds * usualOf(steps, 0.9, speedOf);
    std::vector<Flag> flags;
    for (const Step& step : steps) {
        if (step.duration > longest)
            flags.push_back({Flag::Kind::gap, step.toFrame, tracks.animal[step.toRow], step.duration});
        if (speedOf(step) > fastest)
            flags.push_back({Flag::Kind::jump, step.toFrame, tracks.animal[step.toRow], speedOf(step)});
    }
    return flags;
}

} // namespace drover
