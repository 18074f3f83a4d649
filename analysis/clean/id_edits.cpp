#include "analysis/clean/id_edits.h"

#include "analysis/import/tables/text_table.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

/// Takes the points from `frame` on out of the path.
std::vector<Observation> tailOf(Path& path, std::int64_t frame) {
    const auto first = std::ranges::lower_bound(path.points, static_cast<double>(frame), {}, &Observation::frame);
    std::vector<Observation> tail(first, path.points.end());
    path.points.erase(first, path.points.end());
    return tail;
}

/// False if the clip lacks an id that the edit names.
bool applyIn(std::uint32_t clip, const IdEdit& edit, std::vector<Path>& paths, PieceNames& names) {
    const auto pathOf = [&](const std::string& id) {
        return std::ranges::find_if(paths, [&](const Path& path) { return path.clip == clip && path.animal.id == id; });
    };
    const auto one = pathOf(edit.id);
    const auto other = edit.other.empty() ? one : pathOf(edit.other);
    const auto endsBefore = [&](const Path& path) {
        return path.points.empty() || path.points.back().frame < static_cast<double>(edit.frame);
    };
    if (one == paths.end() || other == paths.end() || (endsBefore(*one) && endsBefore(*other))) return false;
    std::vector<Observation> tail = tailOf(*one, edit.frame);
    if (edit.other.empty()) {
        Path piece{clip, {names.after(edit.id), one->animal.role}, std::move(tail)};
        paths.push_back(std::move(piece));
        return true;
    }
    std::ranges::copy(tailOf(*other, edit.frame), std::back_inserter(one->points));
    std::ranges::copy(tail, std::back_inserter(other->points));
    return true;
}

} // namespace

std::vector<IdEdit> parseEdits(const std::string& text) {
    std::string lines = "sep= \n";
    bool quoted = false;
    for (const char c : text) {
        quoted = quoted != (c == '"');
        lines += c == ';' && !quoted ? '\n' : c;
    }
    if (quoted) throw UsageError("clean.edits has a quote that is never closed.");
    std::vector<IdEdit> edits;
    for (TextRows rows(lines); rows.next();) {
        const std::string verb = lowered(rows.cell(0));
        const std::size_t at = verb == "swap" ? 3 : 2;
        const double frame = parseNumber(rows.cell(at)).value_or(missing);
        if ((verb != "swap" && verb != "cut") || frame != std::floor(frame) || std::abs(frame) > 1e15 ||
            rows.cells().size() > at + 3 || rows.cell(1).empty() || rows.cell(at - 1).empty())
            throw UsageError(fmt::format("Edit {} of clean.edits must be \"swap ID ID FRAME\" or \"cut ID FRAME\", "
                                         "perhaps followed by a trial and a clip.",
                                         edits.size() + 1));
        edits.push_back({std::string(rows.cell(1)), std::string(at == 3 ? rows.cell(2) : ""),
                         static_cast<std::int64_t>(frame), std::string(rows.cell(at + 1)),
                         std::string(rows.cell(at + 2))});
    }
    return edits;
}

std::string withEdit(const std::string& text, const IdEdit& edit) {
    std::string all = text + (text.empty() ? "" : "; ") + (edit.other.empty() ? "cut" : "swap");
    for (const std::string& word : {edit.id, edit.other, std::to_string(edit.frame), edit.trial, edit.clip}) {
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

void applyEdits(std::vector<Path>& paths, std::span<const IdEdit> edits, const Tracks& tracks, PieceNames& names) {
    for (const IdEdit& edit : edits) {
        bool applied = false;
        for (std::uint32_t c = 0; c < tracks.clips.size(); ++c) {
            const Clip& clip = tracks.clips[c];
            if ((edit.trial.empty() || edit.trial == tracks.trials[clip.trial]) &&
                (edit.clip.empty() || edit.clip == clip.name))
                applied = applyIn(c, edit, paths, names) || applied;
        }
        if (!applied)
            throw Error(fmt::format("clean.edits has {}, but no such clip has those ids from that frame on.",
                                    inQuotes(withEdit("", edit))));
    }
}

} // namespace drover
