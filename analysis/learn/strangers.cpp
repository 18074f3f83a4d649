#include "analysis/learn/strangers.h"

#include "core/base/parallel.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS // which Boost.Geometry itself includes
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace drover {

std::vector<std::uint32_t> framesOfStrangers(const Tracks& tracks, std::span<const std::size_t> frames, double apart) {
    namespace index = boost::geometry::index;
    using Spot = boost::geometry::model::point<double, 2, boost::geometry::cs::cartesian>;
    using Visit = std::pair<Spot, std::uint32_t>;
    std::vector<std::vector<Visit>> visits(tracks.trials.size());
    for (const std::size_t f : frames)
        for (const Vec2 at : tracks.herdOf(tracks.frames[f]))
            visits[tracks.clips[tracks.frames[f].clip].trial].emplace_back(Spot(at.x, at.y), f);
    const std::vector<index::rtree<Visit, index::linear<16>>> trees(visits.begin(), visits.end());

    std::vector<std::uint32_t> found(tracks.position.size(), noStrangers);
    parallelFor(frames.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (const std::size_t f : frames.subspan(begin, end - begin)) {
            const Frame& frame = tracks.frames[f];
            const std::span<const Frame> clip = tracks.framesOf(tracks.clips[frame.clip]);
            const double least = std::min(apart, (clip.back().time - clip.front().time) / 3);
            const auto isAtAnotherTime = [&](const Visit& visit) {
                const Frame& other = tracks.frames[visit.second];
                return other.clip != frame.clip || std::abs(other.time - frame.time) > least;
            };
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
                const Spot spot(tracks.position[row].x, tracks.position[row].y);
                Visit nearest{spot, noStrangers};
                trees[tracks.clips[frame.clip].trial].query(
                    index::nearest(spot, 1) && index::satisfies(isAtAnotherTime), &nearest);
                found[row] = nearest.second;
            }
        }
    });
    return found;
}

} // namespace drover
