#include "analysis/learn/strangers.h"

#include "core/base/parallel.h"
#include "core/space/neighbour_search.h"

#include <numeric>

namespace drover {
namespace {

/// Where the herd of one trial stood.
class TrialPassages {
public:
    TrialPassages(const Tracks& tracks, std::vector<Passages::Passage> all, double apart)
        : tracks_(tracks), all_(std::move(all)), apart_(apart) {
        std::vector<Vec2> spots(all_.size());
        std::ranges::transform(all_, spots.begin(), [&](Passages::Passage one) { return tracks.position[one.row]; });
        std::vector<std::uint32_t> ids(all_.size());
        std::iota(ids.begin(), ids.end(), 0);
        search_.rebuild(spots, ids, tracks.period);
    }

    void giveTo(PassagesByFrame& found) const {
        constexpr std::size_t mostLookedAt = 1000;
        parallelFor(search_.size(), 256, [&](std::size_t begin, std::size_t end) {
            std::vector<Neighbour> near;
            for (std::size_t slot = begin; slot < end; ++slot) {
                const Passages::Passage own = all_[search_.id(slot)];
                auto& nearest = found.at(own.frame)[own.row - tracks_.frames[own.frame].begin].nearest;
                for (std::size_t count = 24; count < mostLookedAt && nearest.back().frame == Passages::none;
                     count *= 3) {
                    search_.nearest(slot, count, near);
                    std::erase_if(
                        near, [&](const Neighbour& one) { return !isAtAnotherTime(own, all_[search_.id(one.slot)]); });
                    for (std::size_t i = 0; i < std::min(near.size(), nearest.size()); ++i)
                        nearest[i] = all_[search_.id(near[i].slot)];
                }
            }
        });
    }

private:
    bool isAtAnotherTime(Passages::Passage own, Passages::Passage other) const {
        const Frame& now = tracks_.frames[own.frame];
        const Frame& then = tracks_.frames[other.frame];
        const bool isItself = tracks_.animal[own.row] == tracks_.animal[other.row];
        return then.clip != now.clip || std::abs(then.time - now.time) > (isItself ? 5 : 1) * apart_;
    }

    const Tracks& tracks_;
    std::vector<Passages::Passage> all_;
    double apart_;
    NeighbourSearch search_;
};

} // namespace

PassagesByFrame passagesOf(const Tracks& tracks, std::span<const std::size_t> frames, double apart) {
    std::vector<std::vector<Passages::Passage>> byTrial(tracks.trials.size());
    PassagesByFrame found;
    for (const std::size_t f : frames) {
        const Frame& frame = tracks.frames[f];
        found[f].resize(frame.herdSize());
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            byTrial[tracks.clips[frame.clip].trial].push_back(
                {static_cast<std::uint32_t>(f), static_cast<std::uint32_t>(row)});
    }
    for (std::vector<Passages::Passage>& all : byTrial)
        if (!all.empty()) TrialPassages(tracks, std::move(all), apart).giveTo(found);
    return found;
}

} // namespace drover
