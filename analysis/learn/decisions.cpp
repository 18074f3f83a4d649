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

std::vector<std::size_t> Decisions::decidingFrames() const {
    const auto beatOf = [&](const Frame& frame) {
        return static_cast<std::size_t>((frame.number - tracks_.frames[tracks_.clips[frame.clip].firstFrame].number) /
                                        cadence_.stride % frames_);
    };
    std::vector<Vec2> sums(frames_); // of the sizes of the changes, and their count
    for (const Frame& frame : tracks_.frames)
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            if (change_[row] != Vec2{}) sums[beatOf(frame)] += {length(change_[row]), 1};
    const std::vector<double> means = valuesOf(sums, [](Vec2 sum) { return sum.x / std::max(sum.y, 1.0); });
    const auto [least, most] = std::ranges::minmax_element(means);
    const bool hasABeat = *most > 1.1 * *least && *least > 0;

    std::vector<std::size_t> frames;
    for (std::size_t f = 0; f < tracks_.frames.size(); ++f)
        if (hasABeat ? std::cmp_equal(beatOf(tracks_.frames[f]), most - means.begin())
                     : f % std::max<std::size_t>(1, means.size() / 2) == 0)
            frames.push_back(f);
    return frames;
}

double Decisions::bendVarianceOfJitter() const {
    const std::int64_t half = frames_ / 2;
    const double first = 1 / (static_cast<double>(half) * cadence_.interval);
    const double second = 1 / (static_cast<double>(frames_ - half) * cadence_.interval);
    return 4 * (square(first) + square(second) + square(first + second));
}

std::pair<Vec2, Vec2> Decisions::outcomeOf(const Frame& frame, const Frame* middle, const Frame& next,
                                           std::size_t row) const {
    const Vec2 none{missing, missing};
    const auto later = tracks_.followRow(frame, row, next);
    const auto between = later && middle != nullptr ? tracks_.followRow(frame, row, *middle) : std::nullopt;
    if (!between) return {later ? velocity_[*later] - velocity_[row] : none, none};
    const Vec2 early = shortest(position_[*between] - position_[row], tracks_.period) / (middle->time - frame.time);
    const Vec2 late = shortest(position_[*later] - position_[*between], tracks_.period) / (next.time - middle->time);
    return {velocity_[*later] - velocity_[row], 2 * (late - early)};
}

void Decisions::visitAnimals(const Frame& frame, const Motion& herd, Vec2 centre, std::span<const Dog> dogs,
                             const Visitor& visitor) const {
    const Frame& next = *frameAfter(frame, frames_);
    const Frame* middle = frames_ > 1 ? frameAfter(frame, frames_ / 2) : nullptr;
    NeighbourSearch search;
    search.rebuild(std::span(position_).subspan(frame.begin, frame.herdSize()),
                   std::span(tracks_.animal).subspan(frame.begin, frame.herdSize()), tracks_.period);
    std::vector<Neighbour> nearest;
    std::vector<Vec2> velocities;
    std::vector<Dog> seenDogs(dogs.begin(), dogs.end());
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        const std::size_t row = frame.begin + search.order()[slot];
        const auto [change, bend] = outcomeOf(frame, middle, next, row);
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
        visitor.animal({seen, change, bend});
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
        const Vec2 change = outcomeOf(frame, nullptr, *next, row).first;
        const DogSituation seen{motionOf(row), shortest(centre - position_[row], tracks_.period), herd.velocity, radius,
                                shortest(goals_[frame.clip] - centre, tracks_.period)};
        if (visitor.dog && isFinite(change)) visitor.dog({seen, change, {}});
    }
    if (visitor.animal) visitAnimals(frame, herd, centre, dogs, visitor);
    if (visitor.herd) visitor.herd(herd, dogs);
}

} // namespace drover
