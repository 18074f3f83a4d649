#include "analysis/clean/continuity.h"

#include "core/base/statistics.h"

#include <algorithm>

namespace drover {
namespace {

constexpr std::size_t mostCompanions = 10;
constexpr std::size_t companionsHeeded = 5;
constexpr std::size_t sightsForAVelocity = 3;
constexpr std::size_t sightsForATrait = 8;
constexpr std::size_t bridgesSampled = 400;
constexpr std::size_t fewestBridges = 12;
constexpr double tails = 3;         // Student's degrees of freedom
constexpr double traitWeight = 0.6; // under 1, as the traits are not independent

/// Tracks break where something is unusual. So a miss across a break is so many times the usual one, with these
/// chances.
constexpr std::array<std::pair<double, double>, 3> brokenMisses{{{1.2, 0.6}, {3.5, 0.28}, {10, 0.12}}};

const Sight* sightIn(const Fragment& track, std::uint32_t frame) {
    const auto found = std::ranges::lower_bound(track.sights, frame, {}, &Sight::frame);
    return found != track.sights.end() && found->frame == frame ? &*found : nullptr;
}

Vec2 medianOf(std::span<const Vec2> steps) {
    return {quantile(steps, &Vec2::x, 0.5), quantile(steps, &Vec2::y, 0.5)};
}

/// The logarithms of the length and the width, then the coat.
std::array<double, 6> meanTraitsOf(std::span<const Sight> sights) {
    std::array<double, 6> sums{};
    for (const Sight& sight : sights) {
        sums[0] += sight.body.length;
        sums[1] += sight.body.width;
        for (std::size_t c = 0; c < sight.coat.size(); ++c) sums[2 + c] += sight.coat[c];
    }
    for (double& sum : sums) sum /= static_cast<double>(sights.size());
    for (double& size : std::span(sums).first(2)) size = std::log(size);
    return sums;
}

/// Student's density in so many dimensions, but for a constant factor in one. `usual` is the median size.
double studentDensity(double size, double usual, int dimensions) {
    const double scale = usual / (dimensions == 1 ? 0.76 : 1.33);
    return std::pow(1 + square(size / scale) / tails, -(tails + dimensions) / 2) /
           (dimensions == 1 ? scale : twoPi * square(scale));
}

} // namespace

Continuity::Continuity(const Fragments& clip) : clip_(clip), present_(clip.times.size()), drift_(clip.times.size()) {
    measureHerd();
    for (std::uint32_t frames = 1; within_.empty() || frames < 2 * clip.times.size(); frames *= 2) {
        Differences usual = usualDifferences(frames, true);
        // Tracks that last long are those of calm animals, so the misses are taken to grow at least as in a random
        // walk.
        for (std::size_t g = 0; g < guesses; ++g)
            usual.misses[g] =
                within_.empty()
                    ? std::fmax(usual.misses[g], (std::isnan(usual.misses[g]) ? 0.2 : 0.05) * unit_)
                    : std::fmax(usual.misses[g], (std::isnan(usual.misses[g]) ? 1.6 : 1.2) * within_.back().misses[g]);
        for (std::size_t t = 0; t < traits && !within_.empty(); ++t)
            if (std::isnan(usual.changes[t])) usual.changes[t] = (t == 0 ? 2 : 1.2) * within_.back().changes[t];
        within_.push_back(usual);
    }
    between_ = usualDifferences(1, false);
}

void Continuity::measureHerd() {
    std::vector<std::vector<Vec2>> steps(clip_.times.size());
    std::vector<double> speeds;
    std::vector<double> lengths;
    for (const Fragment& track : clip_.tracks) {
        for (std::size_t s = 0; s < track.sights.size(); ++s) {
            const Sight& sight = track.sights[s];
            present_[sight.frame].emplace_back(&track, sight.place);
            lengths.push_back(sight.body.length);
            if (s == 0 || track.sights[s - 1].frame + 1 != sight.frame) continue;
            steps[sight.frame].push_back(sight.place - track.sights[s - 1].place);
            speeds.push_back(length(steps[sight.frame].back()) /
                             (clip_.times[sight.frame] - clip_.times[sight.frame - 1]));
        }
    }
    std::vector<double> widths;
    std::vector<double> spacings;
    for (std::size_t f = 0; f < steps.size(); ++f) {
        if (f > 0) drift_[f] = drift_[f - 1] + (steps[f].empty() ? Vec2() : medianOf(steps[f]));
        std::array extent{Range::none(), Range::none()};
        for (const auto& [track, place] : present_[f]) {
            extent[0].include(place.x);
            extent[1].include(place.y);
        }
        if (present_[f].empty()) continue;
        widths.push_back((extent[0].size() + extent[1].size()) / 2);
        spacings.push_back(widths.back() / std::sqrt(static_cast<double>(present_[f].size())));
    }
    unit_ = std::isnan(median(lengths)) ? median(spacings) / 2 : median(lengths);
    usualSpeed_ = std::fmax(median(speeds), 0);
    if (!(unit_ > 0))
        unit_ = std::fmax(5 * usualSpeed_ * (clip_.times.back() - clip_.times[0]) / static_cast<double>(steps.size()),
                          1e-9);
    area_ = square(median(widths) + 10 * unit_);
}

std::vector<const Fragment*> Continuity::companionsOf(const Sight& sight) const {
    std::vector<std::pair<const Fragment*, Vec2>> others = present_[sight.frame];
    std::erase_if(others, [&](const auto& other) { return other.second == sight.place; });
    const auto end = others.begin() + static_cast<std::ptrdiff_t>(std::min(mostCompanions, others.size()));
    std::ranges::partial_sort(others, end, {},
                              [&](const auto& other) { return lengthSquared(other.second - sight.place); });
    std::vector<const Fragment*> nearest;
    std::transform(others.begin(), end, std::back_inserter(nearest), [](const auto& other) { return other.first; });
    return nearest;
}

std::optional<Vec2> Continuity::velocityOver(std::span<const Sight> sights) const {
    if (sights.size() < 2) return std::nullopt;
    return (sights.back().place - sights.front().place) /
           (clip_.times[sights.back().frame] - clip_.times[sights.front().frame]);
}

Continuity::Differences Continuity::differencesOf(const Bridge& bridge,
                                                  std::span<const Fragment* const> companions) const {
    const Sight& from = bridge.before.back();
    const Sight& to = bridge.after.front();
    std::vector<Vec2> steps;
    for (const Fragment* other : companions)
        if (const Sight* later = steps.size() < companionsHeeded ? sightIn(*other, to.frame) : nullptr)
            steps.push_back(later->place - sightIn(*other, from.frame)->place);
    const Vec2 carried = steps.empty() ? drift_[to.frame] - drift_[from.frame] : medianOf(steps);
    const double duration = clip_.times[to.frame] - clip_.times[from.frame];
    const auto leaving = velocityOver(bridge.before.last(std::min(sightsForAVelocity, bridge.before.size())));
    const auto arriving = velocityOver(bridge.after.first(std::min(sightsForAVelocity, bridge.after.size())));
    const Vec2 first = leaving.value_or(arriving.value_or(carried / duration));
    const Vec2 second = arriving.value_or(first);
    const Vec2 own = duration / 2 * (first + second);

    Differences differences;
    const double still = usualSpeed_ + 0.05 * unit_ * bridge.frames() / duration;
    differences.pace = (still + std::max(length(first), length(second))) / (still + usualSpeed_);
    // An animal is likelier to be ahead of its place, or behind it, than to one side.
    const double bearing = toRadians(from.body.bearing);
    const double stretch = std::isnan(bearing) || bridge.frames() > 4 ? 1 : 1.3;
    const std::array expected{own, carried, (own + carried) / 2};
    for (std::size_t g = 0; g < guesses; ++g) {
        const Vec2 miss = turned(to.place - from.place - expected[g], stretch == 1 ? 0 : -bearing);
        differences.misses[g] = length({miss.x / stretch, miss.y * stretch}) / differences.pace;
    }
    const auto before = meanTraitsOf(bridge.before.last(std::min(sightsForATrait, bridge.before.size())));
    const auto after = meanTraitsOf(bridge.after.first(std::min(sightsForATrait, bridge.after.size())));
    differences.changes[0] = std::abs(std::remainder(toRadians(to.body.bearing) - bearing, pi));
    for (std::size_t t = 1; t < traits; ++t) differences.changes[t] = std::abs(after[t - 1] - before[t - 1]);
    return differences;
}

Continuity::Differences Continuity::usualDifferences(std::uint32_t frames, bool withinTracks) const {
    std::size_t starts = 0;
    for (const Fragment& track : clip_.tracks)
        starts += track.sights.size() - std::min<std::size_t>(frames, track.sights.size());
    std::vector<Differences> all;
    std::size_t passed = 0;
    for (const Fragment& track : clip_.tracks) {
        for (std::size_t s = 0; s + frames < track.sights.size(); ++s) {
            if (passed++ % (starts / bridgesSampled + 1) != 0) continue;
            const std::vector<const Fragment*> companions = companionsOf(track.sights[s]);
            if (!withinTracks && companions.empty()) continue;
            const Fragment& onward = withinTracks ? track : *companions[passed % companions.size()];
            if (const Sight* next = sightIn(onward, track.sights[s].frame + frames))
                all.push_back(differencesOf(
                    {std::span(track.sights).first(s + 1),
                     std::span(onward.sights).subspan(static_cast<std::size_t>(next - onward.sights.data()))},
                    companions));
        }
    }
    if (all.size() < fewestBridges) all.clear();
    Differences usual;
    for (std::size_t g = 0; g < guesses; ++g)
        usual.misses[g] = quantile(all, [&](const Differences& one) { return one.misses[g]; }, 0.5);
    for (std::size_t t = 0; t < traits; ++t)
        usual.changes[t] = quantile(all, [&](const Differences& one) { return one.changes[t]; }, 0.5);
    return usual;
}

Continuity::Differences Continuity::usualAcross(std::uint32_t frames) const {
    const double level = std::log2(frames);
    Differences usual = within_[static_cast<std::size_t>(level)];
    const Differences& next = within_[static_cast<std::size_t>(std::ceil(level))];
    for (std::size_t g = 0; g < guesses; ++g)
        usual.misses[g] = std::lerp(usual.misses[g], next.misses[g], level - std::floor(level));
    usual.changes = next.changes;
    return usual;
}

double Continuity::roughMiss(const Bridge& bridge) const {
    const Sight& from = bridge.before.back();
    const Sight& to = bridge.after.front();
    const Vec2 step = to.place - from.place;
    return std::min(length(step), length(step - drift_[to.frame] + drift_[from.frame])) /
           usualAcross(bridge.frames()).misses[1];
}

double Continuity::likelihoodRatio(const Bridge& bridge, std::span<const Fragment* const> companions) const {
    const Differences seen = differencesOf(bridge, companions);
    const Differences usual = usualAcross(bridge.frames());
    double ratio = std::min(0.02, 2e-4 * bridge.frames()); // one that was long out of sight may be anywhere
    for (std::size_t g = 0; g < guesses; ++g)
        for (const auto& [times, share] : brokenMisses)
            ratio += share / guesses * area_ * studentDensity(seen.misses[g], times * usual.misses[g], 2) /
                     square(seen.pace);
    // A short piece shows its traits less well than those from which the usual changes were measured.
    const auto shown = [](std::span<const Sight> sights) {
        return static_cast<double>(std::min(sights.size(), sightsForATrait));
    };
    const double blur = std::pow(sightsForATrait / std::min(shown(bridge.before), shown(bridge.after)), 0.3);
    for (std::size_t t = 0; t < traits; ++t) {
        const double own = std::max(blur * usual.changes[t], 0.25 * between_.changes[t]);
        if (own < between_.changes[t] && std::isfinite(seen.changes[t]))
            ratio *= std::pow(studentDensity(seen.changes[t], own, 1) /
                                  studentDensity(seen.changes[t], between_.changes[t], 1),
                              traitWeight);
    }
    return ratio;
}

} // namespace drover
