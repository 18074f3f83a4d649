#include "analysis/measure/selection.h"

#include "core/base/text.h"
#include "core/tracks/tracks_builder.h"

#include <fmt/format.h>

namespace drover {

void SelectionSettings::describe(Schema<SelectionSettings>& s) {
    using S = SelectionSettings;
    constexpr Range numbers{-1e15, 1e15};
    s.add(&S::trials, {.key = "trials",
                       .label = "Only trials",
                       .unset = "all",
                       .help = "Measure only these trials, with commas between."});
    s.add(&S::from, {.key = "from",
                     .label = "Only from",
                     .unit = units::dataTime,
                     .range = numbers,
                     .unset = "the start",
                     .help = "Measure from this time on, in every clip."});
    s.add(&S::to, {.key = "to",
                   .label = "Only up to",
                   .unit = units::dataTime,
                   .range = numbers,
                   .unset = "the end",
                   .help = "Measure up to this time."});
    s.add(&S::region, {.key = "region",
                       .label = "Only region",
                       .range = numbers,
                       .unset = "everywhere",
                       .help = "Measure only the animals in this area: two opposite corners or all of them, as x, y, "
                               "x, y, …. Those outside still count as neighbours."});
    s.add(&S::regionIn, {.key = "region_in",
                         .label = "Region is typed in",
                         .choices = typedInNames,
                         .choiceLabels = {"the view's units", "the file's units"},
                         .shown = Shown::folded,
                         .help = "Whether the region is in the view's coordinates, or in the file's own: its pixels "
                                 "with y down, or longitude and latitude."});
}

namespace {

/// Marks the trials of a range such as "5-9", and says whether there are any.
bool markRange(const Tracks& tracks, std::string_view text, std::vector<bool>& named) {
    const std::vector<std::string_view> ends = split(text, '-');
    if (ends.size() != 2) return false;
    const double low = parseNumber(trimmed(ends[0])).value_or(missing);
    const double high = parseNumber(trimmed(ends[1])).value_or(missing);
    bool any = false;
    for (std::size_t t = 0; t < named.size(); ++t)
        if (const double number = parseNumber(tracks.trials[t]).value_or(missing); number >= low && number <= high)
            named[t] = any = true;
    return any;
}

template <class KeepsFrame, class KeepsRow>
Tracks rowsWhere(const Tracks& tracks, const KeepsFrame& keeps, const KeepsRow& keepsRow) {
    TracksBuilder builder;
    for (const Clip& clip : tracks.clips) builder.clip(tracks.trials[clip.trial], clip.name);
    for (const Animal& animal : tracks.animals) builder.animal(animal.id, animal.role);
    for (std::size_t f = 0; f < tracks.frames.size(); ++f)
        if (keeps(f))
            for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].end; ++row)
                if (keepsRow(f, row)) builder.add(observationOf(tracks, tracks.frames[f], row));
    Tracks part = std::move(builder).build().tracks;
    part.units = tracks.units;
    part.period = tracks.period;
    part.simulated = tracks.simulated;
    part.conditions = tracks.conditions;
    return part;
}

} // namespace

std::vector<bool> trialsNamed(const Tracks& tracks, std::string_view list, std::string_view key) {
    std::vector<bool> named(tracks.trials.size());
    const bool isOneName = std::ranges::count(tracks.trials, list) > 0; // which may hold a comma
    for (const std::string_view part : isOneName ? std::vector{list} : split(list, ',')) {
        const auto trial = std::ranges::find(tracks.trials, isOneName ? part : trimmed(part));
        if (trial != tracks.trials.end())
            named[trial - tracks.trials.begin()] = true;
        else if (!trimmed(part).empty() && !markRange(tracks, part, named))
            throw UsageError(
                fmt::format("{} names the trial {}, but the recording's trials are {}{}.", key, inQuotes(trimmed(part)),
                            joined(std::span(tracks.trials).first(std::min<std::size_t>(20, tracks.trials.size()))),
                            tracks.trials.size() > 20 ? ", …" : ""));
    }
    return named;
}

Selection::Selection(const Tracks& tracks, const SelectionSettings& settings)
    : region_(outlineInView(settings.region, settings.regionIn, tracks.units)) {

    const bool allTrials = trimmed(settings.trials).empty();
    if (tracks.frames.empty() || (allTrials && !settings.from && !settings.to)) return;
    const std::vector<bool> named = trialsNamed(tracks, settings.trials, "analysis.trials");
    const Range times{settings.from.value_or(-infinity), settings.to.value_or(infinity)};
    for (const Frame& frame : tracks.frames)
        frames_.push_back((allTrials || named[tracks.clips[frame.clip].trial]) && times.contains(frame.time) ? 1 : 0);
    if (std::ranges::count(frames_, 1) == 0)
        throw UsageError("No frame of the chosen trials lies between analysis.from and analysis.to.");
}

Tracks framesWhere(const Tracks& tracks, const std::function<bool(std::size_t)>& keeps) {
    return rowsWhere(tracks, keeps, [](std::size_t /*frame*/, std::size_t /*row*/) { return true; });
}

Tracks selectedPart(const Tracks& tracks, const Selection& selection) {
    if (selection.isEverything()) return tracks;
    const auto isInside = [&](std::size_t f, std::size_t row) { return selection.has(f, tracks.position[row]); };
    const auto hasHerd = [&](std::size_t f) {
        for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].herdEnd; ++row)
            if (isInside(f, row)) return true;
        return false;
    };
    return rowsWhere(tracks, hasHerd, [&](std::size_t f, std::size_t row) {
        return row >= tracks.frames[f].herdEnd || isInside(f, row);
    });
}

} // namespace drover
