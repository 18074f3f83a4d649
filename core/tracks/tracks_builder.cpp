#include "core/tracks/tracks_builder.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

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
            tracks.isFilled(row)};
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
    std::vector<std::uint32_t> rank = usedIn(clip_, clips.size());
    for (const auto& [names, index] : clips) {
        if (rank[index] == 0) continue;
        if (tracks.trials.empty() || tracks.trials.back() != names.first) tracks.trials.push_back(names.first);
        rank[index] = static_cast<std::uint32_t>(tracks.clips.size());
        tracks.clips.push_back({.trial = static_cast<std::uint32_t>(tracks.trials.size() - 1), .name = names.second});
    }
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

std::vector<std::uint32_t> TracksBuilder::rowOrder() const {
    std::vector<std::uint32_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    const auto before = [this](std::uint32_t a, std::uint32_t b) {
        return std::tie(clip_[a], moment_[a], animal_[a], a) < std::tie(clip_[b], moment_[b], animal_[b], b);
    };
    if (!std::ranges::is_sorted(order, before)) std::ranges::sort(order, before);
    return order;
}

void TracksBuilder::copyRow(std::uint32_t row, Tracks& tracks) const {
    tracks.animal.push_back(animal_[row]);
    tracks.position.push_back(position_[row]);
    if (!velocity_.empty()) tracks.velocity.push_back(velocity_[row]);
    if (!density_.empty()) tracks.density.push_back(density_[row]);
    if (!filled_.empty()) tracks.filled.push_back(filled_[row]);
}

TracksBuilder::Built TracksBuilder::build() && {
    Built built;
    Tracks& tracks = built.tracks;
    orderNames(tracks);
    const std::vector<std::uint32_t> order = rowOrder();
    tracks.animal.reserve(size());
    tracks.position.reserve(size());
    tracks.velocity.reserve(velocity_.size());

    std::vector<double> times;
    for (std::size_t next = 0; next < order.size();) {
        const std::uint32_t first = order[next];
        const std::size_t begin = tracks.position.size();
        Frame frame{.clip = clip_[first], .time = moment_[first], .begin = begin, .herdEnd = begin};
        times.clear();
        for (; next < order.size() && clip_[order[next]] == frame.clip && moment_[order[next]] == moment_[first];
             ++next) {
            const std::uint32_t row = order[next];
            const Animal& who = tracks.animals[animal_[row]];
            if (tracks.position.size() > begin && tracks.animal.back() == animal_[row] && !who.id.empty()) {
                built.duplicates.push_back({tracks.frames.size(), animal_[row]});
                continue;
            }
            copyRow(row, tracks);
            if (who.role == Role::sheep) ++frame.herdEnd;
            if (!time_.empty()) times.push_back(time_[row]);
        }
        frame.end = tracks.position.size();
        if (hasFrames_) frame.number = static_cast<std::int64_t>(moment_[first]);
        if (!times.empty()) frame.time = median(times);
        Clip& clip = tracks.clips[frame.clip];
        if (clip.endFrame == 0) clip.firstFrame = tracks.frames.size();
        tracks.frames.push_back(frame);
        clip.endFrame = tracks.frames.size();
    }
    if (!hasFrames_) numberFrames(tracks);
    checkTimeRises(tracks);
    return built;
}

} // namespace drover
