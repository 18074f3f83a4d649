#include "analysis/learn/decisions.h"

#include "core/base/statistics.h"
#include "core/space/centroid.h"

#include <utility>

namespace drover {

Decisions::Decisions(const Tracks& tracks, std::int64_t frames, double jitter)
    : tracks_(tracks), frames_(frames), cadence_(cadenceOf(tracks)), position_(tracks.position),
      velocity_(position_.size(), {missing, missing}), change_(position_.size()), earlierChange_(change_),
      drift_(change_), herdVelocity_(tracks.frames.size()), goals_(tracks.clips.size()) {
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
        double count = 0;
        Vec2 sum;
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            if (!isFinite(velocity_[row])) continue;
            sum += drift_[row] = velocity_[row];
            ++count;
        }
        herdVelocity_[f] = sum / count;
        forEachStep(frame, [&](std::size_t row, std::size_t earlier, const Frame& /*before*/) {
            if (!isFinite(velocity_[row] + velocity_[earlier])) return;
            constexpr double driftShare = 0.2; // of the latest interval
            change_[row] = velocity_[row] - velocity_[earlier];
            earlierChange_[row] = change_[earlier];
            drift_[row] = drift_[earlier] + driftShare * (velocity_[earlier] - drift_[earlier]);
        });
    }
}

std::optional<std::int64_t> Decisions::commonPhase() const {
    std::vector<Vec2> sums(frames_); // of the sizes of the changes, and their count
    for (const Frame& frame : tracks_.frames)
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
            if (change_[row] != Vec2{}) sums[phaseOfFrame(frame)] += {length(change_[row]), 1};
    const std::vector<double> means = valuesOf(sums, [](Vec2 sum) { return sum.x / std::max(sum.y, 1.0); });
    const auto [least, most] = std::ranges::minmax_element(means);
    return *most > 1.1 * *least && *least > 0 ? std::optional(most - means.begin()) : std::nullopt;
}

std::vector<std::size_t> Decisions::decidingFrames() const {
    const std::optional<std::int64_t> common = commonPhase();
    std::vector<std::size_t> frames;
    for (std::size_t f = 0; f < tracks_.frames.size(); ++f)
        if (common ? phaseOfFrame(tracks_.frames[f]) == *common : f % std::max<std::size_t>(1, frames_ / 2) == 0)
            frames.push_back(f);
    return frames;
}

void Decisions::findCompany(const Frame& frame, std::size_t row, HerdMates& company) const {
    company.nearest.clear();
    company.any.clear();
    for (std::size_t other = frame.begin; other < frame.herdEnd; ++other) {
        const Vec2 offset = shortest(position_[other] - position_[row], tracks_.period);
        if (tracks_.animal[other] != tracks_.animal[row] && offset != Vec2{})
            company.nearest.push_back(
                {offset, isFinite(velocity_[other]) ? velocity_[other] : velocity_[row], length(offset)});
    }
    const std::size_t all = company.nearest.size();
    const std::size_t kept = std::min(all, HerdMates::most);
    const std::size_t drawn = std::min(all, HerdMates::mostDrawn);
    for (std::size_t i = 0; i < drawn; ++i) company.any.push_back(company.nearest[(row + i * all / drawn) % all]);
    std::ranges::partial_sort(company.nearest, company.nearest.begin() + static_cast<std::ptrdiff_t>(kept), {},
                              &Mate::distance);
    company.nearest.resize(kept);
}

void Decisions::findStrangers(const Passages& passages, std::size_t row, Circumstances& seen) const {
    const Passages::Passage first = passages.nearest[0];
    findCompany(first.frame == Passages::none ? Frame() : tracks_.frames[first.frame], row, seen.strangers);
    seen.passers.clear();
    for (const auto [frame, other] : passages.nearest) {
        const Frame* next = frame == Passages::none ? nullptr : frameAfter(tracks_.frames[frame], frames_);
        if (const Vec2 change =
                next != nullptr ? changeAfter(tracks_.frames[frame], *next, other) : Vec2{missing, missing};
            isFinite(change))
            seen.passers.push_back({length(shortest(tracks_.position[other] - tracks_.position[row], tracks_.period)),
                                    {velocity_[other], change}});
    }
}

void Decisions::visitAnimals(const Frame& frame, std::span<const Dog> dogs, const Visitor& visitor) const {
    const Frame& next = *frameAfter(frame, frames_);
    const auto pastOf = [&](std::size_t row) { return std::array{change_[row], earlierChange_[row]}; };
    std::array<Vec2, 2> sums;
    for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
        std::ranges::transform(sums, pastOf(row), sums.begin(), std::plus());
    const double others = std::max(1.0, static_cast<double>(frame.herdSize()) - 1);
    const std::vector<Passages>& passages =
        visitor.passages->at(static_cast<std::size_t>(&frame - tracks_.frames.data()));
    Circumstances seen;
    for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
        const Vec2 change = changeAfter(frame, next, row);
        if (!isFinite(change)) continue;
        seen.position = position_[row];
        seen.own = motionOf(row);
        seen.earlierChange = earlierChange_[row];
        seen.drift = drift_[row];
        seen.dogs.assign(dogs.begin(), dogs.end());
        for (Dog& dog : seen.dogs) dog.position = shortest(dog.position - position_[row], tracks_.period);
        findCompany(frame, row, seen.neighbours);
        findStrangers(passages[row - frame.begin], row, seen);
        std::ranges::transform(sums, pastOf(row), seen.herdPast.begin(),
                               [&](Vec2 all, Vec2 own) { return (all - own) / others; });
        visitor.animal({seen, change});
    }
}

void Decisions::visit(std::size_t index, const Visitor& visitor) const {
    const Frame& frame = tracks_.frames[index];
    const Frame* next = frameAfter(frame, frames_);
    if (next == nullptr || !isFinite(herdVelocity_[index])) return;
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
        const DogSituation seen{motionOf(row), shortest(centre - position_[row], tracks_.period), herdVelocity_[index],
                                radius, shortest(goals_[frame.clip] - centre, tracks_.period)};
        if (visitor.dog && isFinite(change)) visitor.dog({seen, change});
    }
    if (visitor.animal) visitAnimals(frame, dogs, visitor);
}

} // namespace drover
