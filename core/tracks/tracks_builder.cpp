#include "core/tracks/tracks_builder.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/tracks/rounded_times.h"

#include <fmt/format.h>

#include <numeric>
#include <tuple>

namespace drover {
namespace {

template <class Cell>
void addOptional(std::vector<Cell>& column, std::size_t row, bool present, Cell value, Cell absent) {
    if (!present && column.empty()) return;
    column.resize(row, absent);
    column.push_back(present ? value : absent);
}

/// Numbers the frames of a source that has only times, so that a gap in time is a gap in the numbers.
void numberFrames(Tracks& tracks) {
    const double interval = cadenceOf(tracks).interval;
    for (const Clip& clip : tracks.clips) {
        for (std::size_t f = clip.firstFrame + 1; f < clip.endFrame; ++f) {
            const double steps = std::round((tracks.frames[f].time - tracks.frames[f - 1].time) / interval);
            tracks.frames[f].number =
                tracks.frames[f - 1].number + static_cast<std::int64_t>(std::clamp(steps, 1.0, 1e9));
        }
    }
}

void checkTimeRises(const Tracks& tracks) {
    for (const Clip& clip : tracks.clips) {
        for (std::size_t f = clip.firstFrame + 1; f < clip.endFrame; ++f) {
            const Frame& before = tracks.frames[f - 1];
            const Frame& after = tracks.frames[f];
            if (after.time > before.time) continue;
            throw Error(fmt::format("trial {}, clip {}: frame {} is at time {} and frame {} at time {}, but time must "
                                    "rise with the frame number. Give the frame rate (--fps) to use the frames alone.",
                                    inQuotes(tracks.trials[clip.trial]), inQuotes(clip.name), before.number,
                                    before.time, after.number, after.time));
        }
    }
}

} // namespace

Observation observationOf(const Tracks& tracks, const Frame& frame, std::size_t row) {
    return {frame.clip,
            tracks.animal[row],
            static_cast<double>(frame.number),
            frame.time,
            tracks.position[row],
            tracks.velocity.empty() ? Vec2{missing, missing} : tracks.velocity[row],
            tracks.density.empty() ? missing : tracks.density[row],
            tracks.isFilled(row),
            tracks.body.empty() ? BodyShape() : tracks.body[row],
            tracks.extra.empty() ? 0 : tracks.extra[row]};
}

std::uint32_t TracksBuilder::clip(std::string_view trial, std::string_view name) {
    return clips_.try_emplace({std::string(trial), std::string(name)}, clips_.size()).first->second;
}

std::uint32_t TracksBuilder::animal(std::string_view id, Role role) {
    Names& names = animals_[static_cast<std::size_t>(role)];
    const auto found = names.find(id);
    return found != names.end() ? found->second : names.emplace(id, animalCount_++).first->second;
}

void TracksBuilder::add(const Observation& observation) {
    const std::size_t row = size();
    hasFrames_ = !std::isnan(observation.frame);
    clip_.push_back(observation.clip);
    animal_.push_back(observation.animal);
    moment_.push_back(hasFrames_ ? observation.frame : observation.time);
    position_.push_back(observation.position);
    addOptional(time_, row, hasFrames_ && !std::isnan(observation.time), observation.time, missing);
    addOptional(velocity_, row, isFinite(observation.velocity), observation.velocity, {missing, missing});
    addOptional(density_, row, std::isfinite(observation.density), observation.density, missing);
    addOptional<std::uint8_t>(filled_, row, observation.filled, 1, 0);
    addOptional(body_, row, observation.body.isKnown(), observation.body, {});
    addOptional(extra_, row, observation.extra > 0, observation.extra, 0U);
}

void TracksBuilder::adopt(std::uint32_t clip, Columns columns) {
    hasFrames_ = columns.hasFrames;
    clip_.assign(columns.position.size(), clip);
    animal_ = std::move(columns.animal);
    moment_ = std::move(columns.moment);
    time_ = std::move(columns.time);
    position_ = std::move(columns.position);
    velocity_ = std::move(columns.velocity);
}

/// Lists the clips and animals that have rows, in the order of their names, and renumbers the rows to match.
void TracksBuilder::orderNames(Tracks& tracks) {
    const auto usedIn = [](const std::vector<std::uint32_t>& column, std::size_t count) {
        std::vector<std::uint32_t> used(count);
        for (const std::uint32_t index : column) used[index] = 1;
        return used;
    };

    std::vector<std::pair<std::pair<std::string, std::string>, std::uint32_t>> clips(clips_.begin(), clips_.end());
    std::ranges::sort(clips, [](const auto& a, const auto& b) {
        return a.first.first != b.first.first ? naturalLess(a.first.first, b.first.first)
                                              : naturalLess(a.first.second, b.first.second);
    });
    std::vector<std::uint32_t> rank =
        clips.size() == 1 ? std::vector<std::uint32_t>{size() > 0 ? 1U : 0U} : usedIn(clip_, clips.size());
    for (const auto& [names, index] : clips) {
        if (rank[index] == 0) continue;
        if (tracks.trials.empty() || tracks.trials.back() != names.first) tracks.trials.push_back(names.first);
        rank[index] = static_cast<std::uint32_t>(tracks.clips.size());
        tracks.clips.push_back({.trial = static_cast<std::uint32_t>(tracks.trials.size() - 1), .name = names.second});
    }
    if (clips.size() > 1)
        for (std::uint32_t& index : clip_) index = rank[index];

    rank = usedIn(animal_, animalCount_);
    for (std::size_t role = 0; role < animals_.size(); ++role) {
        std::vector<std::pair<std::string, std::uint32_t>> names(animals_[role].begin(), animals_[role].end());
        std::ranges::sort(names, [](const auto& a, const auto& b) { return naturalLess(a.first, b.first); });
        for (auto& [id, index] : names) {
            if (rank[index] == 0) continue;
            rank[index] = static_cast<std::uint32_t>(tracks.animals.size());
            tracks.animals.push_back({std::move(id), static_cast<Role>(role)});
        }
    }
    for (std::uint32_t& index : animal_) index = rank[index];
    tracks.hasIdentities = tracks.identifiedAnimals() > 0;
}

void TracksBuilder::orderRows(const Tracks& tracks, std::vector<Duplicate>& repeated) {
    const auto keyOf = [this](std::size_t row) { return std::tuple(clip_[row], moment_[row], animal_[row]); };
    std::size_t inOrder = 1;
    while (inOrder < size() && keyOf(inOrder - 1) < keyOf(inOrder)) ++inOrder;
    if (inOrder >= size()) return;

    std::vector<std::uint32_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, keyOf);
    std::size_t kept = 0;
    for (const std::uint32_t row : order) {
        if (kept > 0 && keyOf(order[kept - 1]) == keyOf(row) && !tracks.animals[animal_[row]].id.empty())
            repeated.push_back({kept - 1, animal_[row], position_[row] != position_[order[kept - 1]]});
        else
            order[kept++] = row;
    }
    const auto arrange = [&]<class Cell>(std::vector<Cell>& column) {
        std::vector<Cell> arranged(column.empty() ? 0 : kept);
        for (std::size_t row = 0; row < arranged.size(); ++row) arranged[row] = column[order[row]];
        column = std::move(arranged);
    };
    std::apply([&](auto&... columns) { (arrange(columns), ...); },
               std::tie(clip_, animal_, moment_, position_, time_, velocity_, density_, filled_, body_, extra_));
}

TracksBuilder::Built TracksBuilder::build() && {
    Built built;
    Tracks& tracks = built.tracks;
    orderNames(tracks);
    orderRows(tracks, built.duplicates);
    const auto herdAnimals = static_cast<std::uint32_t>(std::ranges::count(tracks.animals, Role::sheep, &Animal::role));
    for (std::size_t begin = 0; begin < size(); begin = tracks.frames.back().end) {
        Frame& frame = tracks.frames.emplace_back(Frame{.clip = clip_[begin], .time = moment_[begin], .begin = begin});
        std::size_t end = begin;
        while (end < size() && moment_[end] == frame.time && clip_[end] == frame.clip) ++end;
        frame.herdEnd = frame.end = end;
        while (frame.herdEnd > begin && animal_[frame.herdEnd - 1] >= herdAnimals) --frame.herdEnd;
        if (hasFrames_) frame.number = static_cast<std::int64_t>(frame.time);
        if (!time_.empty()) frame.time = median(std::span(time_).subspan(begin, end - begin));
        Clip& clip = tracks.clips[frame.clip];
        if (clip.endFrame == 0) clip.firstFrame = tracks.frames.size() - 1;
        clip.endFrame = tracks.frames.size();
    }
    for (Duplicate& one : built.duplicates)
        one.frame = static_cast<std::size_t>(std::ranges::upper_bound(tracks.frames, one.frame, {}, &Frame::end) -
                                             tracks.frames.begin());
    tracks.animal = std::move(animal_);
    tracks.position = std::move(position_);
    tracks.velocity = std::move(velocity_);
    tracks.density = std::move(density_);
    tracks.filled = std::move(filled_);
    tracks.body = std::move(body_);
    tracks.extra = std::move(extra_);
    built.timesEvened = (!hasFrames_ || !time_.empty()) && evenOutRoundedTimes(tracks, hasFrames_);
    if (!hasFrames_) numberFrames(tracks);
    checkTimeRises(tracks);
    return built;
}

} // namespace drover
