#include "analysis/measure/group_settings.h"

#include "analysis/measure/selection.h"
#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// The name and the rest of each "NAME: REST" between semicolons.
std::vector<std::pair<std::string_view, std::string_view>> namedEntries(std::string_view typed, std::string_view key,
                                                                        std::string_view example) {
    std::vector<std::pair<std::string_view, std::string_view>> entries;
    for (const std::string_view entry : split(typed, ';')) {
        if (trimmed(entry).empty()) continue;
        const std::size_t colon = entry.find(':');
        if (colon == std::string_view::npos || trimmed(entry.substr(0, colon)).empty() ||
            trimmed(entry.substr(colon + 1)).empty())
            throw UsageError(
                fmt::format("{} has {}, but each part must be like \"{}\".", key, inQuotes(trimmed(entry)), example));
        entries.emplace_back(trimmed(entry.substr(0, colon)), trimmed(entry.substr(colon + 1)));
    }
    return entries;
}

std::string asEntryName(const std::string& name) {
    if (trimmed(name).empty() || name.find_first_of(":;") != std::string::npos)
        throw UsageError(fmt::format("{} cannot be a name, which must have some letters and no colon or semicolon.",
                                     inQuotes(name)));
    return name;
}

/// Takes what follows `word` off the end of `text`.
std::string_view takeAfter(std::string_view& text, std::string_view word) {
    const std::size_t at = text.find(word);
    if (at == std::string_view::npos) return {};
    const std::string_view after = trimmed(text.substr(at + word.size()));
    text = trimmed(text.substr(0, at));
    return after;
}

} // namespace

void GroupSettings::describe(Schema<GroupSettings>& s) {
    s.add(&GroupSettings::conditions, {.key = "conditions",
                                       .help = "The trials of each condition, such as \"dog: 1, 2, 3; no dog: 4, 5\". "
                                               "It comes before a column or a folder's name."});
    s.add(&GroupSettings::stretches, {.key = "stretches",
                                      .help = "Named times to compare, such as \"grazing: 0 to 30; driving: 30 to 60 "
                                              "in trial 2\". A clip may follow, as \"clip 1\"."});
}

TrialLabels conditionsOf(const Tracks& tracks, std::string_view typed) {
    TrialLabels all;
    for (const auto& [name, list] : namedEntries(typed, "analysis.conditions", "dog: 1, 2, 3")) {
        const std::vector<bool> named = trialsNamed(tracks, list, "analysis.conditions");
        for (std::size_t t = 0; t < named.size(); ++t)
            if (named[t] && !all.give(tracks.trials[t], name))
                throw UsageError(
                    fmt::format("analysis.conditions gives the trial {} two conditions.", inQuotes(tracks.trials[t])));
    }
    for (const std::string& label : tracks.conditions.labels)
        for (const std::string& trial : tracks.trials)
            if (tracks.conditions.of(trial) == label) all.give(trial, label);
    return all;
}

std::string conditionsText(const TrialLabels& conditions, const Tracks& tracks) {
    std::vector<std::string> entries;
    for (const std::string& label : conditions.labels) {
        std::vector<std::string> trials;
        for (const std::string& trial : tracks.trials) {
            if (conditions.of(trial) != label) continue;
            if (trial.find(',') == std::string::npos)
                trials.push_back(trial);
            else
                entries.push_back(asEntryName(label) + ": " + trial);
        }
        if (!trials.empty()) entries.push_back(asEntryName(label) + ": " + joined(trials));
    }
    return joined(entries, "; ");
}

bool Stretch::covers(const Tracks& tracks, const Frame& frame) const {
    const Clip& own = tracks.clips[frame.clip];
    return times.contains(frame.time) && (trial.empty() || trial == tracks.trials[own.trial]) &&
           (clip.empty() || clip == own.name);
}

std::string Stretch::text() const {
    return fmt::format("{}: {} to {}{}{}", asEntryName(name), times.low, times.high,
                       trial.empty() ? "" : " in trial " + trial, clip.empty() ? "" : " clip " + clip);
}

std::vector<Stretch> stretchesIn(const Tracks& tracks, std::string_view typed) {
    constexpr std::string_view example = "grazing: 0 to 30.5 in trial 2";
    std::vector<Stretch> stretches;
    for (const auto& [name, whole] : namedEntries(typed, "analysis.stretches", example)) {
        std::string_view rest = whole;
        Stretch& stretch = stretches.emplace_back(Stretch{std::string(name)});
        std::string_view place = takeAfter(rest, " in trial ");
        if (std::ranges::count(tracks.trials, place) == 0)
            stretch.clip = takeAfter(place.empty() ? rest : place, " clip ");
        stretch.trial = place;
        const std::optional<double> to = parseNumber(takeAfter(rest, " to "));
        const std::optional<double> from = parseNumber(rest);
        if (!from || !to)
            throw UsageError(fmt::format("analysis.stretches has {} for {}, but each part must be like \"{}\".",
                                         inQuotes(whole), inQuotes(name), example));
        stretch.times = {*from, *to};
        if (std::ranges::none_of(tracks.frames, [&](const Frame& frame) { return stretch.covers(tracks, frame); }))
            throw UsageError(fmt::format("analysis.stretches has {} for {}, but the recording has no frame there.",
                                         inQuotes(whole), inQuotes(name)));
    }
    return stretches;
}

} // namespace drover
