#include "analysis/learn/strangers.h"

#include "core/base/parallel.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS // which Boost.Geometry itself includes
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace drover {

PassagesByFrame passagesOf(const Tracks& tracks, std::span<const std::size_t> frames, double apart) {
    namespace index = boost::geometry::index;
    using Spot = boost::geometry::model::point<double, 2, boost::geometry::cs::cartesian>;
    using Entry = std::tuple<Spot, std::uint32_t, std::uint32_t>; // with its frame and its row
    std::vector<std::vector<Entry>> entries(tracks.trials.size());
    PassagesByFrame found;
    for (const std::size_t f : frames) {
        const Frame& frame = tracks.frames[f];
        found[f].resize(frame.herdSize());
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            entries[tracks.clips[frame.clip].trial].emplace_back(Spot(tracks.position[row].x, tracks.position[row].y),
                                                                 f, row);
    }
    const std::vector<index::rtree<Entry, index::linear<16>>> trees(entries.begin(), entries.end());
    parallelFor(frames.size(), 16, [&](std::size_t begin, std::size_t end) {
        std::vector<Entry> near;
        for (const std::size_t f : frames.subspan(begin, end - begin)) {
            const Frame& frame = tracks.frames[f];
            const std::span<const Frame> clip = tracks.framesOf(tracks.clips[frame.clip]);
            const double least = std::min(apart, (clip.back().time - clip.front().time) / 3);
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
                const auto isAtAnotherTime = [&](const Entry& entry) {
                    const Frame& other = tracks.frames[std::get<1>(entry)];
                    const bool isOwn = tracks.animal[std::get<2>(entry)] == tracks.animal[row];
                    return other.clip != frame.clip || std::abs(other.time - frame.time) > (isOwn ? 5 * apart : least);
                };
                const Vec2 at = tracks.position[row];
                auto& nearest = found.at(f)[row - frame.begin].nearest;
                near.clear();
                trees[tracks.clips[frame.clip].trial].query(
                    index::nearest(Spot(at.x, at.y), static_cast<unsigned>(nearest.size())) &&
                        index::satisfies(isAtAnotherTime),
                    std::back_inserter(near));
                std::ranges::sort(near, {}, [&](const Entry& one) {
                    return std::pair(lengthSquared(tracks.position[std::get<2>(one)] - at), std::get<2>(one));
                });
                std::ranges::transform(near, nearest.begin(), [](const Entry& one) {
                    return Passages::Passage{std::get<1>(one), std::get<2>(one)};
                });
            }
        }
    });
    return found;
}

} // namespace drover
