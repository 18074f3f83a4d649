#include "analysis/compare/surroundings.h"

namespace drover {
namespace {

Vec2 seenFacing(Vec2 forward, Vec2 offset) {
    return {cross(offset, unit(forward)), dot(offset, unit(forward))};
}

} // namespace

Offsets neighbourOffsets(const Tracks& tracks, const Analysis& analysis) {
    constexpr std::size_t mostRows = 150'000;
    const Measurements& rows = analysis.rows;
    Offsets offsets;
    NeighbourSearch search;
    std::vector<Neighbour> nearest;
    for (std::size_t f = 0; f < tracks.frames.size(); f += tracks.position.size() / mostRows + 1) {
        const Frame& frame = tracks.frames[f];
        search.rebuild(tracks.herdOf(frame), std::span(tracks.animal).subspan(frame.begin, frame.herdSize()),
                       tracks.period);
        for (std::size_t slot = 0; slot < search.size(); ++slot) {
            const std::size_t row = frame.begin + search.order()[slot];
            if (!(length(rows.velocity[row]) > rows.slowest()) || !rows.selection.has(f, tracks.position[row]))
                continue;
            search.nearest(slot, static_cast<std::size_t>(rows.estimator.neighbours), nearest);
            for (const Neighbour& other : nearest) offsets.push_back(seenFacing(rows.velocity[row], other.offset));
        }
    }
    return offsets;
}

Offsets dogOffsets(const Tracks& tracks, const Analysis& analysis) {
    Offsets offsets;
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Vec2 centre = analysis.group.frames[f].centroid;
        for (std::size_t row = tracks.frames[f].herdEnd; row < tracks.frames[f].end; ++row)
            if (tracks.roleOf(row) == Role::dog && analysis.rows.reference[f] != Vec2{} && isFinite(centre))
                offsets.push_back(
                    seenFacing(analysis.rows.forwardIn(f), shortest(tracks.position[row] - centre, tracks.period)));
    }
    return offsets;
}

double Plane::cellFor(const Offsets& offsets) {
    const double reach = quantile(valuesOf(offsets, length), 0.95);
    return reach > 1e-12 ? roundNumberAbove(1.7 * reach / side) : 1;
}

Plane Plane::of(const Offsets& offsets, double cell) {
    Plane plane{cell, std::vector<double>(offsets.empty() ? 0 : side * side)};
    for (const Vec2 offset : offsets)
        if (const Vec2 at = offset / cell + Vec2{side / 2.0, side / 2.0};
            std::min(at.x, at.y) >= 0 && std::max(at.x, at.y) < side)
            plane.percents[static_cast<std::size_t>(at.y) * side + static_cast<std::size_t>(at.x)] +=
                100 / static_cast<double>(offsets.size());
    return plane;
}

Framed turningRates(const Tracks& tracks, const Measurements& rows, double lag) {
    const Cadence cadence = cadenceOf(tracks);
    const std::int64_t frames = cadence.stride * std::llround(std::clamp(lag / cadence.interval, 1.0, 1e6));
    Framed rates;
    for (const Sample& sample : rows.samples) {
        const Frame& frame = tracks.frames[sample.frame];
        const Frame* later = tracks.findFrame(tracks.clips[frame.clip], frame.number + frames);
        const auto row = later != nullptr ? tracks.findRow(*later, tracks.animal[sample.row]) : std::nullopt;
        if (row && length(rows.velocity[*row]) > rows.slowest())
            rates.add(toDegrees(std::abs(angleBetween(rows.velocity[sample.row], rows.velocity[*row]))) /
                          (later->time - frame.time),
                      sample.frame);
    }
    return rates;
}

} // namespace drover
