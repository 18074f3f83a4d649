#include "analysis/learn/scales.h"

#include "analysis/run/beyond_seen.h"
#include "analysis/run/pieces.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/space/centroid.h"

#include <fmt/format.h>

namespace drover {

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

TermScales scalesOf(const Decisions& decisions, const IntervalTrial& interval) {
    const Tracks& tracks = decisions.tracks();
    auto [speeds, spacings, radii, counts] = std::array<std::vector<double>, 4>();
    NeighbourSearch search;
    std::vector<Neighbour> nearest;
    for (const std::size_t f : decisions.decidingFrames()) {
        const Frame& frame = tracks.frames[f];
        for (const Vec2 velocity : decisions.velocities().subspan(frame.begin, frame.herdSize()))
            if (length(velocity) > 0) speeds.push_back(length(velocity));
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

    const double dogDistance = median(dogDistancesOf(tracks));
    const Vec2 middle = centroidOf(tracks.position);
    const double range = quantile(tracks.position, [&](Vec2 at) { return length(at - middle); }, 0.999);
    return {interval.time,
            median(speeds),
            median(spacings),
            std::max(median(radii), median(spacings) / 2),
            dogDistance > 0 ? dogDistance : 10 * median(spacings),
            middle,
            std::max(range, median(spacings)),
            static_cast<std::size_t>(std::lround(median(counts))) - 1};
}

LearnedRule dogRuleWith(const TermScales& scales) {
    LearnedRule rule(dogRuleTable());
    rule[dog_rule::interval] = scales.interval;
    rule[dog_rule::usualSpeed] = scales.speed;
    rule[dog_rule::radius] = scales.radius;
    rule[dog_rule::distance] = scales.dogDistance;
    return rule;
}

} // namespace drover
