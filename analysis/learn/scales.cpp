#include "analysis/learn/scales.h"

#include "analysis/run/beyond_seen.h"
#include "analysis/run/pieces.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/space/centroid.h"

#include <fmt/format.h>

namespace drover {

namespace {

/// What the dogs stay within for 99 % of the time, from one interval to the next.
DogLimits limitsOfDogs(const Tracks& tracks, std::int64_t frames, double fastest) {
    std::vector<double> accelerations;
    std::vector<double> turns;
    const std::int64_t stride = frames * cadenceOf(tracks).stride;
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Piece piece = pieceFrom(tracks, f, stride, 3);
        const Frame& frame = tracks.frames[f];
        for (std::size_t row = frame.herdEnd; row < frame.end && piece.size() == 3; ++row) {
            const auto second = tracks.followRow(frame, row, tracks.frames[piece[1]]);
            const auto third = tracks.followRow(frame, row, tracks.frames[piece[2]]);
            if (tracks.roleOf(row) != Role::dog || !second || !third) continue;
            const double dt = (tracks.frames[piece[2]].time - frame.time) / 2;
            const Vec2 before = shortest(tracks.position[*second] - tracks.position[row], tracks.period) / dt;
            const Vec2 after = shortest(tracks.position[*third] - tracks.position[*second], tracks.period) / dt;
            accelerations.push_back(length(after - before) / dt);
            turns.push_back(toDegrees(std::abs(angleBetween(before, after))) / dt);
        }
    }
    const auto limitOf = [](double value) {
        return value > 1e-9 && value < 1e9 ? parseNumber(fmt::format("{:.3g}", value)) : std::nullopt;
    };
    return {limitOf(fastest), limitOf(quantile(accelerations, 0.99)), limitOf(quantile(turns, 0.99))};
}

} // namespace

RulePair scalesOf(const Decisions& decisions, const IntervalTrial& interval) {
    const Tracks& tracks = decisions.tracks();
    RulePair rules{.units = tracks.units};
    auto [speeds, dogSpeeds, spacings, radii, counts] = std::array<std::vector<double>, 5>();
    NeighbourSearch search;
    std::vector<Neighbour> nearest;
    for (const std::size_t f : decisions.decidingFrames()) {
        const Frame& frame = tracks.frames[f];
        std::size_t dogs = 0;
        for (std::size_t row = frame.begin; row < frame.end; ++row) {
            const double speed = length(decisions.velocities()[row]);
            if (speed > 0 && row < frame.herdEnd) speeds.push_back(speed);
            if (speed > 0 && tracks.roleOf(row) == Role::dog) dogSpeeds.push_back(speed);
            dogs += tracks.roleOf(row) == Role::dog ? 1 : 0;
        }
        rules.dogs = std::max(rules.dogs, dogs);
        if (frame.herdSize() < 2) continue;
        const Vec2 centre = centroidOf(tracks.herdOf(frame), tracks.period);
        counts.push_back(static_cast<double>(frame.herdSize()));
        radii.push_back(std::sqrt(momentsOf(valuesOf(tracks.herdOf(frame), [&](Vec2 one) {
                                      return lengthSquared(shortest(one - centre, tracks.period));
                                  })).mean));
        search.rebuild(tracks.herdOf(frame), std::span(tracks.animal).subspan(frame.begin, frame.herdSize()),
                       tracks.period);
        for (std::size_t slot = 0; slot < search.size(); slot += search.size() / 20 + 1) {
            search.nearest(slot, 1, nearest);
            if (nearest[0].distanceSquared > 0) spacings.push_back(std::sqrt(nearest[0].distanceSquared));
        }
    }
    if (speeds.empty()) throw Error("No rules can be learned: the herd never moves.");
    if (spacings.empty()) throw Error("No rules can be learned: no two animals are ever seen at once, and apart.");

    LearnedRule& herd = rules.herd;
    herd[herd_rule::interval] = rules.dog[dog_rule::interval] = interval.time;
    herd[herd_rule::usualSpeed] = rules.dog[dog_rule::usualSpeed] = median(speeds);
    herd[herd_rule::topSpeed] = 1.2 * quantile(speeds, 0.999);
    herd[herd_rule::spacing] = median(spacings);
    herd[herd_rule::radius] = rules.dog[dog_rule::radius] = std::max(median(radii), median(spacings) / 2);
    herd[herd_rule::size] = std::round(median(counts));
    const std::vector<double> distances = dogDistancesOf(tracks);
    herd[herd_rule::dogDistance] = rules.dog[dog_rule::distance] =
        median(distances) > 0 ? median(distances) : 10 * herd[herd_rule::spacing];
    herd.list(herd_rule::seenDogDistance)[0] = std::fmax(0, quantile(distances, 0.01));
    herd.list(herd_rule::seenDogDistance)[1] = std::fmax(0, quantile(distances, 0.99));
    rules.dog[dog_rule::fastest] = std::fmax(quantile(dogSpeeds, 0.999), 1e-3 * median(speeds));
    if (rules.dogs > 0) rules.limits = limitsOfDogs(tracks, interval.frames, rules.dog[dog_rule::fastest]);
    return rules;
}

} // namespace drover
