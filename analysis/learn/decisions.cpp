#include "analysis/learn/decisions.h"

#include "core/base/statistics.h"
#include "core/space/centroid.h"

#include <utility>

namespace drover {

Decisions::Decisions(const Tracks& tracks, std::int64_t frames, double jitter)
    : tracks_(tracks), frames_(frames), cadence_(cadenceOf(tracks)), position_(tracks.position),
      velocity_(position_.size(), {missing, missing}), change_(position_.size()), drift_(position_.size()),
      herd_(tracks.frames.size()), goals_(tracks.clips.size()) {
    for (std::size_t row = 0; row < position_.size() && jitter > 0; ++row)
        position_[row] =
            wrapped(position_[row] + jitter * Random(1, row, 0, Purpose::analysis).normalPair(), tracks.period);
    const auto forEachStep = [&](const Frame& frame, const auto& work) {
        const Frame* before = frameAfter(frame, -frames);
        for (std::size_t row = frame.begin; before != nullptr && row < frame.end; ++row)
            if (const auto earlier = tracks.followRow(frame, row, *before);
                earlier && !tracks.isFilled(row) && !tracks.isFilled(*earlier))
                work(row, *earlier, *before);
    };
    for (const Frame& frame : tracks.frames)
        forEachStep(frame, [&](std::size_t row, std::size_t earlier, const Frame& before) {
            velocity_[row] = shortest(position_[row] - position_[earlier], tracks.period) / (frame.time - before.time);
        });

    // A step that is far faster than nearly all others is a swap of ids.
    const double fastest = 3 * quantile(velocity_, [](Vec2 velocity) { return length(velocity); }, 0.99);
    for (Vec2& velocity : velocity_)
        if (length(velocity) > fastest) velocity = {missing, missing};

    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        if (frame.herdSize() > 0) goals_[frame.clip] = centroidOf(tracks.herdOf(frame), tracks.period);
        forEachStep(frame, [&](std::size_t row, std::size_t earlier, const Frame& before) {
            if (!isFinite(velocity_[row] + velocity_[earlier])) return;
            const Vec2 within =
                velocity_[earlier] - herd_[static_cast<std::size_t>(&before - tracks.frames.data())].velocity;
            change_[row] = velocity_[row] - velocity_[earlier];
            drift_[row] = drift_[earlier] + herd_rule::driftShare * (within - drift_[earlier]);
        });
        double count = 0;
        Motion sum;
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            if (!isFinite(velocity_[row])) continue;
            sum = {sum.velocity + velocity_[row], sum.change + change_[row]};
            ++count;
        }
        herd_[f] = {sum.velocity / count, sum.change / count};
    }
}

std::optional<std::int64_t> Decisions::beat() const {
    std::vector<Vec2> sums(frames_); // of the sizes of the changes, and their count
    for (const Frame& frame : tracks_.frames)
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            if (change_[row] != Vec2{}) sums[beatOf(frame)] += {length(change_[row]), 1};
    const std::vector<double> means = valuesOf(sums, [](Vec2 sum) { return sum.x / std::max(sum.y, 1.0); });
    const auto [least, most] = std::ranges::minmax_element(means);
    return *most > 1.1 * *least && *least > 0 ? std::optional(most - means.begin()) : std::nullopt;
}

std::vector<std::size_t> Decisions::decidingFrames() const {
    const std::optional<std::int64_t> common = beat();
    std::vector<std::size_t> frames;
    for (std::size_t f = 0; f < tracks_.frames.size(); ++f)
        if (common ? beatOf(tracks_.frames[f]) == *common : f % std::max<std::size_t>(1, frames_ / 2) == 0)
            frames.push_back(f);
    return frames;
}

void Decisions::visitAnimals(const Frame& frame, const Motion& herd, Vec2 centre, std::span<const Dog> dogs,
                             const Visitor& visitor) const {
    const Frame& next = *frameAfter(frame, frames_);
    NeighbourSearch search;
    search.rebuild(std::span(position_).subspan(frame.begin, frame.herdSize()),
                   std::span(tracks_.animal).subspan(frame.begin, frame.herdSize()), tracks_.period);
    std::vector<Neighbour> nearest;
    std::vector<Vec2> velocities;
    std::vector<Dog> seenDogs(dogs.begin(), dogs.end());
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        const std::size_t row = frame.begin + search.order()[slot];
        const Vec2 change = changeAfter(frame, next, row);
        if (!isFinite(change)) continue;
        search.nearest(slot, herd_rule::neighbours, nearest);
        velocities.clear();
        for (const Neighbour& other : nearest) {
            const Vec2 velocity = velocity_[frame.begin + search.order()[other.slot]];
            velocities.push_back(isFinite(velocity) ? velocity : velocity_[row]);
        }
        for (std::size_t d = 0; d < dogs.size(); ++d)
            seenDogs[d].position = shortest(dogs[d].position - position_[row], tracks_.period);
        const Situation seen{motionOf(row),    herd,    drift_[row], shortest(centre - position_[row], tracks_.period),
                             frame.herdSize(), nearest, velocities,  seenDogs};
        visitor.animal({seen, change});
    }
}

void Decisions::visit(std::size_t index, const Visitor& visitor) const {
    const Frame& frame = tracks_.frames[index];
    const Frame* next = frameAfter(frame, frames_);
    const Motion& herd = herd_[index];
    if (next == nullptr || !isFinite(herd.velocity)) return;
    const std::span<const Vec2> positions = std::span(position_).subspan(frame.begin, frame.herdSize());
    const Vec2 centre = centroidOf(positions, tracks_.period);
    const double radius = std::sqrt(momentsOf(valuesOf(positions, [&](Vec2 one) {
                                        return lengthSquared(shortest(one - centre, tracks_.period));
                                    })).mean);

    std::vector<Dog> dogs;
    for (std::size_t row = frame.herdEnd; row < frame.end; ++row) {
        if (tracks_.roleOf(row) != Role::dog) continue;
        dogs.push_back({.position = position_[row], .velocity = isFinite(velocity_[row]) ? velocity_[row] : Vec2{}});
        const Vec2 change = changeAfter(frame, *next, row);
        const DogSituation seen{motionOf(row), shortest(centre - position_[row], tracks_.period), herd.velocity, radius,
                                shortest(goals_[frame.clip] - centre, tracks_.period)};
        if (visitor.dog && isFinite(change)) visitor.dog({seen, change});
    }
    if (visitor.animal) visitAnimals(frame, herd, centre, dogs, visitor);
}

} // namespace drover
