#include "analysis/clean/track_edits.h"

#include "analysis/clean/pins.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace drover {
namespace {

using Verb = TrackEdit::Verb;

/// Takes the points from `frame` on out of the path.
std::vector<Observation> tailOf(Path& path, std::int64_t frame) {
    const auto first = std::ranges::lower_bound(path.points, static_cast<double>(frame), {}, &Observation::frame);
    std::vector<Observation> tail(first, path.points.end());
    path.points.erase(first, path.points.end());
    return tail;
}

/// Where both have a point in one frame, that of `path` stays.
void takeIn(Path& path, std::span<const Observation> more) {
    std::vector<Observation> all;
    std::ranges::set_union(path.points, more, std::back_inserter(all), {}, &Observation::frame, &Observation::frame);
    path.points = std::move(all);
}

/// In some frame they are over a body length apart, or apart at all if they have no bodies.
bool areTwoAnimals(const Path& one, const Path& other) {
    return std::ranges::any_of(one.points, [&](const Observation& point) {
        const auto same = std::ranges::lower_bound(other.points, point.frame, {}, &Observation::frame);
        return same != other.points.end() && same->frame == point.frame &&
               length(same->position - point.position) > std::fmax(0, point.body.length);
    });
}

/// Makes one edit in one clip. Each function gives the reason why it could not, or nothing.
class ClipEditor {
public:
    ClipEditor(TrackEdit& edit, std::uint32_t clip, std::vector<Path>& paths, const Recording& recording,
               IdPairs& twoAnimals)
        : edit_(edit), clip_(clip), paths_(paths), recording_(recording), twoAnimals_(twoAnimals) {}

    std::string apply(PieceNames& names) {
        if (edit_.verb == Verb::add && !edit_.one.pin && pathOf(edit_.one.id) == nullptr) return addAnimal();
        const std::array ids{edit_.one.id, edit_.other.id};
        Path* one = nullptr;
        if (std::string why = find(edit_.one, one); !why.empty()) return why;
        Path* other = one;
        if (std::string why = ids[1].empty() ? "" : find(edit_.other, other); !why.empty()) return why;
        if (edit_.verb >= Verb::dog) {
            one->animal.role =
                std::array{Role::dog, Role::shepherd,
                           Role::other}[static_cast<std::size_t>(edit_.verb) - static_cast<std::size_t>(Verb::dog)];
            return {};
        }
        if (edit_.places()) return place(*one);
        if (!ids[1].empty() && one == other) return "the two are one track already";
        if (edit_.verb == Verb::apart) {
            twoAnimals_.emplace(one->animal.id, other->animal.id);
            return {};
        }
        const bool retracked = one->animal.id != ids[0] || (other != one && other->animal.id != ids[1]);
        if (edit_.verb == Verb::merge && retracked && areTwoAnimals(*one, *other))
            return "the two tracks are now of two animals";
        return change(*one, *other, names);
    }

private:
    Path* pathOf(const std::string& id) const {
        const auto found =
            std::ranges::find_if(paths_, [&](const Path& path) { return path.clip == clip_ && path.animal.id == id; });
        return found == paths_.end() ? nullptr : &*found;
    }

    std::string find(EditedAnimal& animal, Path*& path) const {
        if (!animal.pin) {
            path = pathOf(animal.id);
            if (path == nullptr) return "no track has the id " + animal.id;
            pinTo(animal, edit_, path->points, recording_);
            return {};
        }
        if (animal.pin->isLost())
            return fmt::format("the tracks in which an animal had the id {} were not kept", animal.id);
        path = pathAtPin(animal, paths_, clip_, recording_);
        if (animal.idMustHold && (path == nullptr || path->animal.id != animal.id))
            return fmt::format("the id {} is another animal's with these tracking settings than with the usual ones",
                               animal.id);
        return path != nullptr
                   ? ""
                   : fmt::format("no one track is now where {} was in frame {}", animal.id, animal.pin->frame);
    }

    std::string addAnimal() {
        if (recording_.footage && pathAtPin({{}, Pin{edit_.frame, edit_.place}}, paths_, clip_, recording_) != nullptr)
            return "an animal is there already";
        paths_.push_back({clip_, {edit_.one.id}, {}});
        return place(paths_.back());
    }

    std::string place(Path& path) const {
        const Frame* frame = recording_.tracks.findFrame(recording_.tracks.clips[clip_], edit_.frame);
        const Vec2 position = fromSource(recording_, edit_.frame, edit_.place);
        if (frame == nullptr || !isFinite(position)) return fmt::format("there is no frame {}", edit_.frame);
        const auto number = static_cast<double>(edit_.frame);
        if (edit_.verb == Verb::add) takeIn(path, std::array{Observation{.frame = number, .time = frame->time}});
        const auto point = std::ranges::find(path.points, number, &Observation::frame);
        if (point == path.points.end()) return "its animal is not in that frame";
        *point = {
            .frame = number, .time = point->time, .position = position, .body = point->body, .extra = point->extra};
        return {};
    }

    std::string change(Path& one, Path& other, PieceNames& names) const {
        const auto endsBefore = [&](const Path& path) {
            return path.points.empty() || path.points.back().frame < static_cast<double>(edit_.frame);
        };
        if (endsBefore(one) && endsBefore(other)) return "the track ends before that frame";
        if (edit_.verb == Verb::merge) {
            takeIn(one, tailOf(other, edit_.frame));
            for (const auto& [first, second] : IdPairs(twoAnimals_))
                if (first == other.animal.id) twoAnimals_.emplace(one.animal.id, second);
            return {};
        }
        std::vector<Observation> tail = tailOf(one, edit_.frame);
        if (edit_.verb == Verb::cut) {
            Path piece{clip_, {names.after(one.animal.id), one.animal.role}, std::move(tail)};
            twoAnimals_.emplace(one.animal.id, piece.animal.id);
            paths_.push_back(std::move(piece));
        } else if (edit_.verb == Verb::swap) {
            takeIn(one, tailOf(other, edit_.frame));
            takeIn(other, tail);
        } else {
            std::erase_if(tail,
                          [&](const Observation& point) { return point.frame <= static_cast<double>(edit_.last); });
            takeIn(one, tail);
        }
        return {};
    }

    TrackEdit& edit_;
    std::uint32_t clip_;
    std::vector<Path>& paths_;
    const Recording& recording_;
    IdPairs& twoAnimals_;
};

} // namespace

PieceNames::PieceNames(const Tracks& tracks) {
    for (const Animal& animal : tracks.animals) taken_.insert(animal.id);
}

std::string PieceNames::after(const std::string& id) {
    int& count = counts_.try_emplace(id, 1).first->second;
    for (;;)
        if (std::string name = fmt::format("{}~{}", id, ++count); taken_.insert(name).second) return name;
}

std::vector<TriedEdit> applyEdits(std::vector<Path>& paths, std::span<const TrackEdit> edits,
                                  const Recording& recording, PieceNames& names, IdPairs& twoAnimals) {
    const Tracks& tracks = recording.tracks;
    std::vector<TriedEdit> tried;
    for (const TrackEdit& edit : edits) {
        TriedEdit& outcome = tried.emplace_back(TriedEdit{edit, "there is no such trial or clip"});
        for (std::uint32_t c = 0; c < tracks.clips.size(); ++c) {
            const Clip& clip = tracks.clips[c];
            if ((!edit.trial.empty() && edit.trial != tracks.trials[clip.trial]) ||
                (!edit.clip.empty() && edit.clip != clip.name))
                continue;
            TrackEdit here = edit;
            std::string whyNot = ClipEditor(here, c, paths, recording, twoAnimals).apply(names);
            if (!outcome.whyNot.empty()) outcome = {std::move(here), std::move(whyNot)};
        }
    }
    return tried;
}

std::vector<TriedEdit> tryEdits(std::span<const TrackEdit> edits, const Recording& recording) {
    std::vector<Path> paths = pathsOf(recording.tracks);
    PieceNames names(recording.tracks);
    IdPairs twoAnimals;
    return applyEdits(paths, edits, recording, names, twoAnimals);
}

} // namespace drover
