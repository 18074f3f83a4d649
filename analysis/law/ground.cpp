#include "analysis/law/ground.h"

#include "core/space/centroid.h"

#include <numeric>
#include <utility>

namespace drover {

Strata areasOf(const Tracks& tracks, const Analysis& analysis) {
    // Judgements: smaller areas hold the place more nearly fixed, but leave less range of density within each.
    constexpr double samplesInAnArea = 600;
    constexpr double fewestSides = 2;
    constexpr double mostSides = 7;
    const std::vector<Sample>& samples = analysis.rows.samples;
    const auto sides = static_cast<std::uint32_t>(
        std::clamp(std::sqrt(static_cast<double>(samples.size()) / samplesInAnArea), fewestSides, mostSides));
    const auto along = [&](double Vec2::* axis) {
        return strataOf(valuesOf(samples, [&](const Sample& one) { return tracks.position[one.row].*axis; }), sides);
    };
    Strata areas = along(&Vec2::x);
    std::ranges::transform(areas, along(&Vec2::y), areas.begin(),
                           [&](std::uint32_t east, std::uint32_t north) { return east * sides + north; });
    return areas;
}

std::vector<double> distancesFromCentre(const Tracks& tracks, const Analysis& analysis) {
    std::optional<std::uint32_t> frame;
    Vec2 centre;
    return valuesOf(analysis.rows.samples, [&](const Sample& one) {
        if (std::exchange(frame, one.frame) != one.frame)
            centre = centroidOf(tracks.herdOf(tracks.frames[one.frame]), tracks.period);
        return length(shortest(tracks.position[one.row] - centre, tracks.period));
    });
}

std::vector<double> bendsOfGround(const Tracks& tracks, const Analysis& analysis) {
    const Measurements& rows = analysis.rows;
    const double spot =
        quantile(rows.samples, [&](const Sample& one) { return rows.crowding.nearestNeighbour[one.row]; }, 0.5);
    std::vector<double> bends(rows.samples.size(), missing);
    if (!(spot > 0)) return bends;
    struct Crossing {
        std::tuple<std::uint32_t, double, double> spot;
        std::uint32_t animal = 0;
        std::uint32_t sample = 0;
    };
    std::vector<Crossing> all;
    all.reserve(rows.samples.size());
    for (const Sample& one : rows.samples) {
        const Vec2 at = tracks.position[one.row] / spot;
        all.push_back({{tracks.clips[tracks.frames[one.frame].clip].trial, std::floor(at.x), std::floor(at.y)},
                       tracks.animal[one.row],
                       static_cast<std::uint32_t>(all.size())});
    }
    std::ranges::sort(all, {}, [](const Crossing& one) { return std::tie(one.spot, one.animal, one.sample); });
    const auto wayOf = [&](auto first, auto last) {
        return std::accumulate(first, last, Vec2{}, [&](Vec2 sum, const Crossing& one) {
            return sum + unit(rows.pointing()[rows.samples[one.sample].row]);
        });
    };
    for (auto first = all.begin(), last = first; first != all.end(); first = last) {
        last = std::find_if(first, all.end(), [&](const Crossing& one) { return one.spot != first->spot; });
        if (first->animal == (last - 1)->animal) continue;
        const Vec2 ofAll = wayOf(first, last);
        for (auto own = first, end = first; own != last;) {
            end = std::find_if(own, last, [&](const Crossing& one) { return one.animal != own->animal; });
            for (const Vec2 ofOthers = ofAll - wayOf(own, end); own != end; ++own)
                bends[own->sample] = std::abs(angleBetween(rows.reference[rows.samples[own->sample].frame], ofOthers));
        }
    }
    return bends;
}

} // namespace drover
