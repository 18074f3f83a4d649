#include "analysis/measure/crowding.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/space/local_density.h"
#include "core/space/nearest_reaches.h"

namespace drover {
namespace {

constexpr std::size_t fewestWorthTrails = 40; // animals

/// k for each trial: as wanted, or one less than the trial's herd.
std::vector<std::size_t> neighboursByTrial(const Tracks& tracks, std::size_t wanted) {
    std::vector<std::size_t> neighbours(tracks.trials.size(), 0);
    for (const Frame& frame : tracks.frames) {
        std::size_t& k = neighbours[tracks.clips[frame.clip].trial];
        if (frame.herdSize() > 0) k = std::max(k, std::min(wanted, frame.herdSize() - 1));
    }
    return neighbours;
}

void rebuildFor(NeighbourSearch& search, const Tracks& tracks, const Frame& frame) {
    search.rebuild(tracks.herdOf(frame), std::span(tracks.animal).subspan(frame.begin, frame.herdSize()),
                   tracks.period);
}

/// The median distance to the k-th neighbour, in some 200 frames.
double usualReach(const Tracks& tracks, std::size_t k) {
    NeighbourSearch search;
    std::vector<Vec2> squared;
    std::vector<double> reaches;
    for (std::size_t f = 0; f < tracks.frames.size(); f += tracks.frames.size() / 200 + 1) {
        rebuildFor(search, tracks, tracks.frames[f]);
        if (search.size() < 2) continue;
        nearestReaches(search, std::min(k, search.size() - 1), squared);
        for (const Vec2 reach : squared) reaches.push_back(std::sqrt(reach.y));
    }
    return std::fmax(median(reaches), 1e-9);
}

/// Fills in the frames that one thread is given.
class CrowdCounter {
public:
    CrowdCounter(Crowding& crowding, const Tracks& tracks, std::span<const Vec2> velocities)
        : crowding_(crowding), tracks_(tracks), velocities_(velocities) {}

    void addFrame(const Frame& frame, const DensityRule& rule) {
        rebuildFor(search_, tracks_, frame);
        const std::size_t count = std::min(rule.neighbours, search_.size() - 1);
        reaches_.assign(search_.size(), {missing, missing});
        if (count > 0 && search_.size() > 0) nearestReaches(search_, count, reaches_);
        const bool byReach = rule.kind == DensityKind::nearest || !tracks_.density.empty();
        for (std::size_t slot = 0; slot < search_.size(); ++slot) {
            const auto rowOf = [&](std::size_t of) { return frame.begin + search_.order()[of]; };
            const std::size_t row = rowOf(slot);
            addReaches(row, reaches_[slot], count == rule.neighbours ? count : 0);
            if (!byReach)
                crowding_.density[row] = slot > 0 && search_.position(slot) == search_.position(slot - 1)
                                             ? crowding_.density[rowOf(slot - 1)]
                                             : localDensity(search_, slot, rule, nearest_);
            // An animal in a pile has no density, and so gives no sample.
            if (crowding_.velocityAround.empty() || (reaches_[slot].y == 0 && std::isnan(crowding_.density[row])))
                continue;
            search_.nearest(slot, count, nearest_);
            for (const Neighbour& other : nearest_)
                if (const Vec2 velocity = velocities_[rowOf(other.slot)]; isFinite(velocity))
                    crowding_.velocityAround[row] += velocity / static_cast<double>(count);
        }
    }

    /// The same for several frames with one search, as a filmed herd changes little between them. False if it cannot.
    bool addTogether(std::span<const Frame> frames, const DensityRule& rule) {
        if (rule.kind != DensityKind::nearest || rule.neighbours > Trail::mostNeighbours ||
            !crowding_.velocityAround.empty() || tracks_.period != Vec2{} || !findTrails(frames) ||
            !reachesAlong(trails_, rule.neighbours, trailReaches_))
            return false;
        for (std::size_t m = 0; m < frames.size(); ++m) {
            for (std::size_t row = frames[m].begin; row < frames[m].herdEnd; ++row) {
                const TrailReaches& own = trailReaches_[trailOf_[tracks_.animal[row]]];
                addReaches(row, {own.nearest[m], own.kth[m]}, rule.neighbours);
            }
        }
        return true;
    }

private:
    static constexpr std::uint32_t noTrail = UINT32_MAX;

    void addReaches(std::size_t row, Vec2 squared, std::size_t k) {
        crowding_.nearestNeighbour[row] = std::sqrt(squared.x);
        if (!tracks_.density.empty())
            crowding_.density[row] = tracks_.density[row];
        else if (const double density = densityOfReach(k, squared.y); k >= 2 && density < 1e100)
            crowding_.density[row] = density;
    }

    /// False if a frame has few animals, or several without an id, or if most ids come and go.
    bool findTrails(std::span<const Frame> frames) {
        if (std::ranges::min(frames, {}, &Frame::herdSize).herdSize() < fewestWorthTrails) return false;
        trailOf_.resize(tracks_.animals.size(), noTrail);
        for (const std::uint32_t animal : followed_) trailOf_[animal] = noTrail;
        followed_.clear();
        trails_.clear();
        for (std::size_t m = 0; m < frames.size(); ++m) {
            for (std::size_t row = frames[m].begin; row < frames[m].herdEnd; ++row) {
                std::uint32_t& index = trailOf_[tracks_.animal[row]];
                if (index == noTrail) {
                    index = static_cast<std::uint32_t>(trails_.size());
                    trails_.emplace_back();
                    followed_.push_back(tracks_.animal[row]);
                }
                if (trails_[index].isPresent(m)) return false;
                trails_[index].x[m] = tracks_.position[row].x;
                trails_[index].y[m] = tracks_.position[row].y;
            }
            if (trails_.size() > 2 * frames[0].herdSize()) return false;
        }
        return true;
    }

    Crowding& crowding_;
    const Tracks& tracks_;
    std::span<const Vec2> velocities_;
    NeighbourSearch search_;
    std::vector<Neighbour> nearest_;
    std::vector<Vec2> reaches_;
    std::vector<Trail> trails_;
    std::vector<TrailReaches> trailReaches_;
    std::vector<std::uint32_t> trailOf_;  ///< by animal
    std::vector<std::uint32_t> followed_; ///< the animal of each trail
};

} // namespace

Crowding crowdingOf(const Tracks& tracks, const Estimator& estimator, std::span<const Vec2> velocities,
                    Progress& progress) {
    const std::vector<std::size_t> neighbours =
        neighboursByTrial(tracks, static_cast<std::size_t>(estimator.neighbours));
    Crowding crowding{std::vector(tracks.position.size(), missing), std::vector(tracks.position.size(), missing),
                      std::vector<Vec2>(estimator.reference == Reference::neighbours ? tracks.position.size() : 0),
                      estimator.radius, estimator.neighbours};
    if (estimator.density != DensityKind::nearest && !estimator.radius)
        crowding.radius = usualReach(tracks, static_cast<std::size_t>(estimator.neighbours));
    for (const std::size_t k : neighbours)
        if (k >= 2) crowding.fewestNeighbours = std::min(crowding.fewestNeighbours, static_cast<int>(k));

    std::atomic<std::size_t> done = 0;
    const auto ruleFor = [&](const Frame& frame) {
        return DensityRule{estimator.density, neighbours[tracks.clips[frame.clip].trial], crowding.radius.value_or(1)};
    };
    const std::size_t blocks = (tracks.frames.size() + Trail::moments - 1) / Trail::moments;
    parallelFor(blocks, 1, [&](std::size_t begin, std::size_t end) {
        CrowdCounter counter(crowding, tracks, velocities);
        for (std::size_t block = begin; block < end; ++block) {
            progress.advance(++done, blocks);
            const std::span rest = std::span(tracks.frames).subspan(block * Trail::moments);
            const std::span frames = rest.first(std::min(Trail::moments, rest.size()));
            if (counter.addTogether(frames, ruleFor(frames[0]))) continue;
            for (const Frame& frame : frames) {
                progress.check();
                counter.addFrame(frame, ruleFor(frame));
            }
        }
    });
    return crowding;
}

} // namespace drover
