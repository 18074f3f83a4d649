#include "analysis/import/merge.h"

#include "analysis/import/tables/collector.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace drover {

namespace {

void requireAlike(const Recording& first, const Recording& other) {
    const Tracks& a = first.tracks;
    const Tracks& b = other.tracks;
    std::string difference;
    if (a.velocity.empty() != b.velocity.empty()) difference = "its velocity columns";
    if (a.period != b.period || first.conventions.geographic != other.conventions.geographic)
        difference = "its kind of coordinates";
    if (a.units != b.units)
        difference = fmt::format("its units ({} against {})", b.units.speedLabel(), a.units.speedLabel());
    if (!difference.empty())
        throw Error(fmt::format("{}: {} differ from those of {}, so they cannot be one data set.", other.name,
                                difference, first.name));
}

template <class Item>
void addNew(std::vector<Item>& all, const std::vector<Item>& more) {
    for (const Item& item : more)
        if (std::ranges::count(all, item) == 0) all.push_back(item);
}

/// `place(builder, part, clip, animal, row)` sets the row's clip and animal.
template <class Place>
Recording merge(std::vector<Part> parts, bool byTime, const Place& place) {
    const Recording& first = parts[0].recording;
    Recording all{.tracks = {.units = first.tracks.units, .period = first.tracks.period},
                  .name = first.name,
                  .format = first.format,
                  .timeSource = first.timeSource,
                  .conventions = first.conventions};
    if (parts.size() > 1) all.name += fmt::format(" and {} more", parts.size() - 1);
    for (const Part& part : parts) requireAlike(first, part.recording);
    all.conventions.numberedFrames = !byTime;
    TracksBuilder builder;

    std::vector<std::string> encodings;
    for (Part& part : parts) {

        const Tracks tracks = std::move(part.recording.tracks);
        for (const Frame& frame : tracks.frames) {
            for (std::size_t row = frame.begin; row < frame.end; ++row) {
                Observation observation = observationOf(tracks, frame, row);
                if (byTime) observation.frame = missing;
                place(builder, part.label, tracks, observation);
                builder.add(observation);
            }
        }
        all.tracks.simulated = all.tracks.simulated || tracks.simulated;
        all.leftOut.merge(part.recording.leftOut);
        all.classes.merge(part.recording.classes);
        // Of many files with the same trouble, a few speak for all.
        for (const Warning& warning : part.recording.warnings)
            if (std::ranges::count(all.warnings, warning) == 0 &&
                std::ranges::count(all.warnings, warning.code, &Warning::code) < 3)
                all.warnings.push_back(warning);
        addNew(encodings, namesIn(part.recording.encoding));
        addNew(all.parts, part.recording.parts);
        if (&part == parts.data()) all.understood = part.recording.understood;
    }
    all.encoding = joined(encodings);
    buildInto(all, std::move(builder));
    return all;
}

void makeLabelsDiffer(std::vector<Part>& parts) {
    std::map<std::string, int> uses;
    for (Part& part : parts)
        if (const int use = ++uses[part.label]; use > 1) part.label += fmt::format(" ({})", use);
}

bool anyLacksFrames(const std::vector<Part>& parts) {
    return std::ranges::any_of(parts, [](const Part& part) { return !part.recording.conventions.numberedFrames; });
}

} // namespace

bool holdsOneAnimal(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    if (recording.conventions.leavesIdsOut && !tracks.hasIdentities) return false;
    // A logger repeats a time now and then.
    return tracks.animals.size() == 1 && 10 * tracks.position.size() <= 11 * tracks.frames.size() + 10 &&
           tracks.position.size() < 2 * tracks.frames.size();
}

Recording mergeAsTrials(std::vector<Part> parts) {
    const bool byTime = anyLacksFrames(parts);
    makeLabelsDiffer(parts);
    return merge(std::move(parts), byTime,
                 [](TracksBuilder& builder, const std::string& label, const Tracks& tracks, Observation& row) {
                     const Clip& clip = tracks.clips[row.clip];
                     row.clip = builder.clip(tracks.trials.size() > 1 ? label + "/" + tracks.trials[clip.trial] : label,
                                             clip.name);
                     row.animal = builder.animal(tracks.animals[row.animal].id, tracks.animals[row.animal].role);
                 });
}

Recording mergeAsAnimals(std::vector<Part> parts, const ImportSettings& settings) {
    const bool selfNamed =
        std::ranges::none_of(parts, [](const Part& part) { return part.recording.conventions.ownName.empty(); });
    for (Part& part : parts)
        if (selfNamed) part.label = std::exchange(part.recording.conventions.ownName, {});
    // Collars count their own fixes, so only their clocks can bring them together.
    const bool byTime = anyLacksFrames(parts) || (parts.size() > 1 && parts[0].recording.conventions.calendarTime);
    if (!selfNamed) makeLabelsDiffer(parts);
    return merge(std::move(parts), byTime,
                 [&](TracksBuilder& builder, const std::string& label, const Tracks& tracks, Observation& row) {
                     const Clip& clip = tracks.clips[row.clip];
                     row.clip = builder.clip(tracks.trials[clip.trial], clip.name);
                     row.animal =
                         builder.animal(label, chosenRole(settings, label).value_or(tracks.animals[row.animal].role));
                 });
}

} // namespace drover
