#include "analysis/import/false_ids.h"

#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/sampled_steps.h"
#include "core/base/statistics.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

constexpr std::size_t largestHerdToLink = 3000;

double distanceToClosest(std::span<const Vec2> herd, Vec2 point, Vec2 period, const Vec2* except = nullptr) {
    double least = infinity;
    for (const Vec2& other : herd)
        if (&other != except) least = std::min(least, lengthSquared(shortest(other - point, period)));
    return std::sqrt(least);
}

/// The share of the steps that end all but on another animal's last place, and far from the animal's own. It is 0 where
/// animals move as far between frames as they stand apart, as places then say nothing.
double shareOfFalseSteps(const Tracks& tracks) {
    constexpr std::size_t mostTried = 600;
    constexpr std::size_t fewestTried = 50;
    std::vector<std::tuple<const Frame*, std::size_t, std::size_t>> steps;
    forSampledSteps(
        tracks,
        [&](const Frame& frame, std::size_t from, std::size_t to) {
            if (from < frame.herdEnd && frame.herdSize() > 1) steps.emplace_back(&frame, from, to);
        },
        5000);
    std::vector<double> moves;
    double wrong = 0;
    for (std::size_t s = 0; s < steps.size(); s += steps.size() / mostTried + 1) {
        const auto [frame, from, to] = steps[s];
        const double nearest = distanceToClosest(tracks.herdOf(*frame), tracks.position[to], tracks.period);
        moves.push_back(nearest / distanceToClosest(tracks.herdOf(*frame), tracks.position[from], tracks.period,
                                                    &tracks.position[from]));
        wrong += length(shortest(tracks.position[to] - tracks.position[from], tracks.period)) > 4 * nearest ? 1 : 0;
    }
    return moves.size() >= fewestTried && quantile(moves, 0.75) < 0.3 ? wrong / static_cast<double>(moves.size()) : 0;
}

/// Closest pairs first. An animal that is missed keeps its place, and one that is left over gets a new id.
void linkByPosition(Recording& recording) {
    const Tracks& tracks = recording.tracks;
    std::vector<std::size_t> ids(tracks.position.size());
    for (const Clip& clip : tracks.clips) {
        std::vector<Vec2> places;
        for (const Frame& frame : tracks.framesOf(clip)) {
            if (frame.herdSize() > largestHerdToLink)
                throw Error(fmt::format("Drover links herds of up to {} animals anew.", withCommas(largestHerdToLink)));
            std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
                for (std::size_t id = 0; id < places.size(); ++id)
                    pairs.emplace_back(lengthSquared(shortest(tracks.position[row] - places[id], tracks.period)), row,
                                       id);
            std::ranges::sort(pairs);
            std::vector<bool> isTaken(places.size());
            for (const auto& [distance, row, id] : pairs) {
                if (ids[row] != 0 || isTaken[id]) continue;
                ids[row] = id + 1;
                isTaken[id] = true;
            }
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
                if (ids[row] == 0) ids[row] = places.size() + 1;
                places.resize(std::max(places.size(), ids[row]));
                places[ids[row] - 1] = tracks.position[row];
            }
        }
    }
    rewrite(recording, [&](const Frame& /*frame*/, std::size_t row, Animal& animal) {
        if (ids[row] != 0) animal.id = std::to_string(ids[row]);
        return true;
    });
    recording.understood.emplace_back("the ids were given anew, each to the nearest position in the next frame");
}

} // namespace

void settleIds(Recording& recording, IdsAre choice) {
    constexpr double toleratedShare = 0.1;
    if (choice == IdsAre::relink) linkByPosition(recording);
    if (choice != IdsAre::detect || recording.tracks.simulated) return;
    if (const double share = shareOfFalseSteps(recording.tracks); share > toleratedShare)
        throw NeedsSettings(fmt::format(
            "{}: these ids are not tracks. In {:.0f} % of the steps, an id goes over to another animal. To follow each "
            "animal by its position, give --set import.ids=relink. To keep the ids, set import.ids to keep.",
            recording.name, 100 * share));
}

} // namespace drover
