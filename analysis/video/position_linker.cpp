#include "analysis/video/position_linker.h"

#include "analysis/video/assignment.h"

namespace drover {

std::vector<std::uint32_t> PositionLinker::link(std::span<const Vec2> points, double time) {
    std::vector<double> costs;
    std::vector<double> refusals;
    for (const Track& track : tracks_) {
        const Vec2 step = (time - track.time) * track.velocity.value_or(herdVelocity_);
        // A track that has lost its animal gives way to one that has not.
        for (const Vec2 point : points)
            costs.push_back(lengthSquared(point - track.position - step) + (track.missed > 0 ? square(width_ / 2) : 0));
        refusals.push_back(square((track.velocity ? 0.7 : 1.2) * length_ + length(step) / 2));
    }
    const auto taken = cheapestAssignment(costs, points.size(), refusals);

    // Where two animals could nearly as well have changed places, both tracks end.
    const auto cost = [&](std::size_t track, std::size_t point) { return costs[track * points.size() + point]; };
    std::vector<bool> doubted(tracks_.size());
    for (std::size_t a = 0; a < tracks_.size(); ++a)
        for (std::size_t b = 0; b < a && taken[a]; ++b)
            if (taken[b] &&
                cost(a, *taken[b]) + cost(b, *taken[a]) < cost(a, *taken[a]) + cost(b, *taken[b]) + square(width_))
                doubted[a] = doubted[b] = true;

    constexpr std::uint32_t unlinked = UINT32_MAX;
    std::vector<std::uint32_t> ids(points.size(), unlinked);
    std::vector<Track> next;
    Vec2 velocities;
    double moving = 0;
    for (std::size_t t = 0; t < tracks_.size(); ++t) {
        const Track& track = tracks_[t];
        if (!taken[t] && track.missed < longestGap_ && track.velocity) ++next.emplace_back(track).missed;
        if (!taken[t] || doubted[t]) continue;
        const Vec2 seen = (points[*taken[t]] - track.position) / (time - track.time);
        next.push_back({track.id, points[*taken[t]], time, 0.6 * seen + 0.4 * track.velocity.value_or(seen)});
        ids[*taken[t]] = track.id;
        velocities += seen;
        ++moving;
    }
    for (std::size_t p = 0; p < points.size(); ++p)
        if (ids[p] == unlinked) next.push_back({ids[p] = nextId_++, points[p], time});
    if (moving > 0) herdVelocity_ = velocities / moving;
    tracks_ = std::move(next);
    return ids;
}

} // namespace drover
