#include "analysis/clean/track_edits.h"

#include "analysis/import/tables/text_table.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace drover {

namespace {

/// Takes the points from `frame` on out of the path.
std::vector<Observation> tailOf(Path& path, std::int64_t frame) {
    const auto first = std::ranges::lower_bound(path.points, static_cast<double>(frame), {}, &Observation::frame);
    std::vector<Observation> tail(first, path.points.end());
    path.points.erase(first, path.points.end());
    return tail;
}

using Verb = TrackEdit::Verb;

/// How each verb is written, in their order. A letter stands for the id, the other id, the frame, the last one, x or y.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> editForms{
    {{"swap", "iof"}, {"cut", "if"}, {"merge", "iof"}, {"delete", "ifl"}, {"move", "ifxy"}, {"add", "ifxy"}}};

/// Where both have a point in one frame, that of `path` stays.
void takeIn(Path& path, std::span<const Observation> more) {
    std::vector<Observation> all;
    std::ranges::set_union(path.points, more, std::back_inserter(all), {}, &Observation::frame, &Observation::frame);
    path.points = std::move(all);
}

/// Makes the edits of one clip.
struct ClipEditor {
    std::uint32_t clip;
    std::vector<Path>& paths;
    const Tracks& tracks;
    const FootageLink* footage;
    PieceNames& names;

    Path* pathOf(const std::string& id) const {
        const auto found =
            std::ranges::find_if(paths, [&](const Path& path) { return path.clip == clip && path.animal.id == id; });
        return found == paths.end() ? nullptr : &*found;
    }

    bool place(const TrackEdit& edit) const {
        const Frame* frame = tracks.findFrame(tracks.clips[clip], edit.frame);
        if (frame == nullptr || (footage != nullptr && !footage->covers(edit.frame))) return false;
        const Vec2 position = footage != nullptr ? footage->groundOf(edit.frame, edit.place) : edit.place;
        const auto number = static_cast<double>(edit.frame);
        if (edit.verb == Verb::add && pathOf(edit.id) == nullptr) paths.push_back({clip, {edit.id}, {}});
        Path* path = pathOf(edit.id);
        if (path == nullptr) return false;
        if (edit.verb == Verb::add) takeIn(*path, std::array{Observation{.frame = number, .time = frame->time}});
        const auto point = std::ranges::find(path->points, number, &Observation::frame);
        if (point == path->points.end()) return false;
        *point = {.frame = number, .time = point->time, .position = position, .body = point->body};
        return true;
    }

    /// False if the clip lacks what the edit names.
    bool apply(const TrackEdit& edit) const {
        if (edit.verb == Verb::move || edit.verb == Verb::add) return place(edit);
        Path* one = pathOf(edit.id);
        Path* other = edit.other.empty() ? one : pathOf(edit.other);
        const auto endsBefore = [&](const Path& path) {
            return path.points.empty() || path.points.back().frame < static_cast<double>(edit.frame);
        };
        if (one == nullptr || other == nullptr || (endsBefore(*one) && endsBefore(*other))) return false;
        if (edit.verb == Verb::merge) {
            takeIn(*one, tailOf(*other, edit.frame));
            return true;
        }
        std::vector<Observation> tail = tailOf(*one, edit.frame);
        if (edit.verb == Verb::cut) {
            Path piece{clip, {names.after(edit.id), one->animal.role}, std::move(tail)};
            paths.push_back(std::move(piece));
        } else if (edit.verb == Verb::swap) {
            takeIn(*one, tailOf(*other, edit.frame));
            takeIn(*other, tail);
        } else {
            std::erase_if(tail,
                          [&](const Observation& point) { return point.frame <= static_cast<double>(edit.last); });
            takeIn(*one, tail);
        }
        return true;
    }
};

std::optional<TrackEdit> editIn(const TextRows& words) {
    const std::string verb = lowered(words.cell(0));
    const auto* form = std::ranges::find_if(editForms, [&](const auto& one) { return one.first == verb; });
    if (form == editForms.end() || words.cells().size() > form->second.size() + 3) return std::nullopt;
    TrackEdit edit{.verb = static_cast<Verb>(form - editForms.begin())};
    std::size_t at = 1;
    for (const char part : form->second) {
        const std::string_view word = words.cell(at++);
        const double number = parseNumber(word).value_or(missing);
        if (word.empty()) return std::nullopt;
        if (part == 'i' || part == 'o') {
            (part == 'i' ? edit.id : edit.other) = word;
        } else if (!(std::abs(number) <= 1e15) || ((part == 'f' || part == 'l') && number != std::floor(number))) {
            return std::nullopt;
        } else if (part == 'x' || part == 'y') {
            (part == 'x' ? edit.place.x : edit.place.y) = number;
        } else {
            (part == 'f' ? edit.frame : edit.last) = static_cast<std::int64_t>(number);
        }
    }
    edit.trial = words.cell(at);
    edit.clip = words.cell(at + 1);
    return edit;
}

} // namespace

std::vector<TrackEdit> parseEdits(const std::string& text) {
    std::string lines = "sep= \n";
    bool quoted = false;
    for (const char c : text) {
        quoted = quoted != (c == '"');
        lines += c == ';' && !quoted ? '\n' : c;
    }
    if (quoted) throw UsageError("clean.edits has a quote that is never closed.");
    std::vector<TrackEdit> edits;
    for (TextRows rows(lines); rows.next();) {
        const std::optional<TrackEdit> edit = editIn(rows);
        if (!edit)
            throw UsageError(fmt::format(
                "Edit {} of clean.edits must be \"swap ID ID FRAME\" or \"cut ID FRAME\", \"merge ID ID FRAME\", "
                "\"delete ID FRAME FRAME\", \"move ID FRAME X Y\" or \"add ID FRAME X Y\", "
                "perhaps followed by a trial and a clip.",
                edits.size() + 1));
        edits.push_back(*edit);
    }
    return edits;
}

std::string withEdit(const std::string& text, const TrackEdit& edit) {
    const auto& [verb, parts] = editForms[static_cast<std::size_t>(edit.verb)];
    const std::map<char, std::string> words{{'i', edit.id},
                                            {'o', edit.other},
                                            {'f', std::to_string(edit.frame)},
                                            {'l', std::to_string(edit.last)},
                                            {'x', fmt::format("{:.9g}", edit.place.x)},
                                            {'y', fmt::format("{:.9g}", edit.place.y)},
                                            {'t', edit.trial},
                                            {'c', edit.clip}};
    std::string all = text + (text.empty() ? "" : "; ") + std::string(verb);
    for (const char part : std::string(parts) + "tc") {
        const std::string& word = words.at(part);
        if (word.empty()) continue;
        const bool quoted = word.find_first_of(" \t;\"") != std::string::npos;
        all += quoted ? " \"" : " ";
        for (const char c : word) all.append(c == '"' ? 2 : 1, c);
        if (quoted) all += '"';
    }
    return all;
}

PieceNames::PieceNames(const Tracks& tracks) {
    for (const Animal& animal : tracks.animals) taken_.insert(animal.id);
}

std::string PieceNames::after(const std::string& id) {
    int& count = counts_.try_emplace(id, 1).first->second;
    for (;;)
        if (std::string name = fmt::format("{}~{}", id, ++count); taken_.insert(name).second) return name;
}

void applyEdits(std::vector<Path>& paths, std::span<const TrackEdit> edits, const Tracks& tracks,
                const FootageLink* footage, PieceNames& names) {
    for (const TrackEdit& edit : edits) {
        bool applied = false;
        for (std::uint32_t c = 0; c < tracks.clips.size(); ++c) {
            const Clip& clip = tracks.clips[c];
            if ((edit.trial.empty() || edit.trial == tracks.trials[clip.trial]) &&
                (edit.clip.empty() || edit.clip == clip.name))
                applied = ClipEditor{c, paths, tracks, footage, names}.apply(edit) || applied;
        }
        if (!applied)
            throw Error(fmt::format("clean.edits has {}, but no such clip has those ids from that frame on.",
                                    inQuotes(withEdit("", edit))));
    }
}

} // namespace drover
