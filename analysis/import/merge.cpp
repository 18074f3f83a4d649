#include "analysis/import/merge.h"

#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace drover {

namespace {

void requireAlike(const Recording& first, const Recording& other) {
    const Tracks& a = first.tracks;
    const Tracks& b = other.tracks;
    std::string difference;
    if (a.velocity.empty() != b.velocity.empty()) difference = "its velocity columns";
    if (a.period != b.period || first.conventions.geographic != other.conventions.geographic)
        difference = "its kind of coordinates";
    if (!difference.empty())
        throw Error(fmt::format("{}: {} differ from those of {}, so they cannot be one data set.", other.name,
                                difference, first.name));
}

template <class Item>
void addNew(std::vector<Item>& all, const std::vector<Item>& more) {
    for (const Item& item : more)
        if (std::ranges::count(all, item) == 0) all.push_back(item);
}

/// Of many files with the same trouble, a few speak for all.
void addWarnings(Warnings& all, const Warnings& more) {
    for (const Warning& warning : more)
        if (std::ranges::count(all, warning) == 0 && std::ranges::count(all, warning.code, &Warning::code) < 3)
            all.push_back(warning);
}

void addLabels(TrialLabels& all, const TrialLabels& own,
               const std::function<std::string(const std::string&)>& newName) {
    for (const std::string& label : own.labels)
        if (std::ranges::count(all.labels, label) == 0) all.labels.push_back(label);
    for (const auto& [trial, label] : own.ofTrial) all.give(newName(trial), own.labels[label]);
}

/// `trialOf(label, tracks, trial)` is the new name of a part's trial, and `animalOf(label, animal)` its new animal.
template <class TrialOf, class AnimalOf>
Recording merge(std::vector<Part> parts, bool byTime, const TrialOf& trialOf, const AnimalOf& animalOf) {
    const Recording& first = parts[0].recording;
    Recording all{.tracks = {.units = first.tracks.units, .period = first.tracks.period},
                  .name = first.name,
                  .format = first.format,
                  .timeSource = first.timeSource,
                  .conventions = first.conventions};
    if (parts.size() > 1) all.name += fmt::format(" and {} more", parts.size() - 1);
    requireOneUnit(parts);
    for (const Part& part : parts) requireAlike(first, part.recording);
    all.conventions.numberedFrames = !byTime;
    all.conventions.folders = all.conventions.files = {};
    all.conventions.report = {};
    TracksBuilder builder;

    std::vector<std::string> encodings;
    for (Part& part : parts) {

        const Tracks tracks = std::move(part.recording.tracks);
        const auto renamed = [&](const std::string& trial) { return trialOf(part.label, tracks, trial); };
        std::vector<std::uint32_t> animals;
        for (const Animal& old : tracks.animals) {
            const Animal animal = animalOf(part.label, old);
            animals.push_back(builder.animal(animal.id, animal.role));
        }
        for (const Clip& clip : tracks.clips) {
            const std::uint32_t newClip = builder.clip(renamed(tracks.trials[clip.trial]), clip.name);
            for (const Frame& frame : tracks.framesOf(clip)) {
                for (std::size_t row = frame.begin; row < frame.end; ++row) {
                    Observation observation = observationOf(tracks, frame, row);
                    if (byTime) observation.frame = missing;
                    if (observation.extra > 0) observation.extra += static_cast<std::uint32_t>(all.extras.rows.size());
                    observation.clip = newClip;
                    observation.animal = animals[observation.animal];
                    builder.add(observation);
                }
            }
        }
        all.extras.append(std::move(part.recording.extras));
        addLabels(all.tracks.conditions, tracks.conditions, renamed);
        addLabels(all.conventions.folders, part.recording.conventions.folders, renamed);
        addLabels(all.conventions.files, part.recording.conventions.files, renamed);
        all.conventions.lacksScale |= part.recording.conventions.lacksScale;
        all.conventions.lacksFrameRate |= part.recording.conventions.lacksFrameRate;
        all.tracks.simulated = all.tracks.simulated || tracks.simulated;
        all.leftOut.merge(part.recording.leftOut);
        all.conventions.report.merge(part.recording.conventions.report);
        addWarnings(all.warnings, part.recording.warnings);
        addNew(encodings, namesIn(part.recording.encoding));
        addNew(all.parts, part.recording.parts);
        if (&part == parts.data()) all.understood = part.recording.understood;
        if (tracks.units.inFile.factor != all.tracks.units.inFile.factor ||
            tracks.units.inFile.origin != all.tracks.units.inFile.origin)
            all.tracks.units.inFile.factor = {missing, missing};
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

Range timesOf(const Part& part) {
    Range times = Range::none();
    for (const Frame& frame : part.recording.tracks.frames) times.include(frame.time);
    return times;
}

/// Loggers that give only the time of day may have started either side of midnight.
void putOnOneDay(std::vector<Part>& parts) {
    const auto lacksDates = [](const Part& part) { return part.recording.conventions.lacksDates; };
    const auto dated = std::ranges::find_if_not(parts, lacksDates);
    const double middle = timesOf(dated != parts.end() ? *dated : parts[0]).middle();
    for (Part& part : parts) {
        const double shift =
            lacksDates(part) ? secondsInADay * std::round((middle - timesOf(part).middle()) / secondsInADay) : 0;
        for (Frame& frame : part.recording.tracks.frames) frame.time += shift;
    }
}

/// Files whose names begin alike up to a number, as "Sheep 1 day 1" and "Sheep 1 day 2" do, are one animal if they
/// follow each other in time while others run beside them. They get that beginning as their label.
bool joinPiecesOfAnimals(std::vector<Part>& parts) {
    if (!parts[0].recording.conventions.calendarTime) return false;
    const auto stemOf = [](std::string label, int words) {
        // A date may come first.
        const std::size_t name = label.find_first_not_of("0123456789 _-.");
        if (name >= 8 && name != std::string::npos) label.erase(0, name);
        std::size_t end = 0;
        for (int word = 0; word < words && end != std::string::npos; ++word)
            end = label.find_first_of(" _-.", label.find_first_not_of(" _-.", end));
        return label.substr(0, end);
    };
    for (int words = 1; words <= 6; ++words) {
        std::map<std::string, std::vector<Range>> pieces;
        for (const Part& part : parts) pieces[stemOf(part.label, words)].push_back(timesOf(part));
        const auto followEachOther = [](auto& animal) {
            std::ranges::sort(animal.second, {}, &Range::low);
            return std::ranges::adjacent_find(animal.second, [](Range a, Range b) { return b.low < a.high; }) ==
                   animal.second.end();
        };
        if (pieces.size() < 2 || pieces.size() == parts.size() || !std::ranges::all_of(pieces, followEachOther))
            continue;
        for (Part& part : parts) part.label = stemOf(part.label, words);
        parts[0].recording.understood.emplace_back(
            "files whose names begin alike and that follow each other are of one animal");
        return true;
    }
    return false;
}

bool anyLacksFrames(const std::vector<Part>& parts) {
    return std::ranges::any_of(parts, [](const Part& part) { return !part.recording.conventions.numberedFrames; });
}

} // namespace

std::filesystem::path folderNameOf(const std::filesystem::path& source) {
    if (source.empty()) return {};
    std::filesystem::path folder = absolute(source / "").lexically_normal().parent_path().parent_path();
    if (folder.parent_path().filename() == "DCIM") folder = folder.parent_path();
    return (folder.filename() == "DCIM" ? folder.parent_path() : folder).filename();
}

void foundAt(Recording& recording, const std::filesystem::path& source) {
    const std::string folder = folderNameOf(source).string();
    recording.conventions.folders = {};
    for (const std::string& trial : recording.tracks.trials) recording.conventions.folders.give(trial, folder);
}

void takeFoldersAsConditions(Recording& recording) {
    const TrialLabels& folders = recording.conventions.folders;
    Tracks& tracks = recording.tracks;
    if (folders.labels.size() < 2 || folders.labels.size() >= tracks.trials.size() ||
        tracks.conditions.ofTrial.size() == tracks.trials.size())
        return;
    for (const std::string& folder : folders.labels)
        for (const std::string& trial : tracks.trials)
            if (folders.of(trial) == folder && tracks.conditions.of(trial).empty())
                tracks.conditions.give(trial, folder);
    recording.understood.emplace_back("a trial's condition is the name of its folder");
}

void requireOneUnit(std::span<const Part> parts) {
    const Units& first = parts[0].recording.tracks.units;
    const auto anyHas = [&](const auto& isOne) {
        return std::ranges::any_of(parts, [&](const Part& part) { return isOne(part.recording.tracks.units); });
    };
    const auto refuse = [&](const auto& isLacking, std::string_view what, std::string_view advice) {
        std::vector<std::string> names;
        for (const Part& part : parts)
            if (isLacking(part.recording.tracks.units)) names.push_back(part.recording.name);
        throw NeedsSettings(fmt::format("{} need{} {}, as the recordings cannot be pooled while their units differ. {}",
                                        joined(names), names.size() == 1 ? "s" : "", what, advice));
    };
    if (anyHas([&](const Units& units) { return units.length != first.length; })) {
        if (anyHas([](const Units& units) { return units.length == bodyLengthUnit; }))
            refuse([](const Units& units) { return units.length != bodyLengthUnit; }, "to be in body lengths too",
                   "Set import.body_lengths for all, or for none.");
        refuse([](const Units& units) { return !units.inMetres(); }, "a scale",
               "Give --scale, or import.animal_length.");
    }
    if (anyHas([&](const Units& units) { return units.time != first.time; }))
        refuse([](const Units& units) { return units.timeInFrames(); }, "a frame rate", "Give --fps.");
}

bool holdsOneAnimal(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    if (recording.conventions.leavesIdsOut && !tracks.hasIdentities) return false;
    // A logger repeats a time now and then.
    return tracks.animals.size() == 1 && 10 * tracks.position.size() <= 11 * tracks.frames.size() + 10 &&
           tracks.position.size() < 2 * tracks.frames.size();
}

std::string pooledTrial(const std::string& label, const Tracks& tracks, const std::string& trial) {
    return tracks.trials.size() > 1 ? label + '/' + trial : label;
}

Recording mergeAsTrials(std::vector<Part> parts) {
    const bool byTime = anyLacksFrames(parts);
    makeLabelsDiffer(parts);
    return merge(std::move(parts), byTime, pooledTrial,
                 [](const std::string& /*label*/, const Animal& animal) { return animal; });
}

Recording mergeAsAnimals(std::vector<Part> parts, const ImportSettings& settings) {
    const bool selfNamed =
        std::ranges::none_of(parts, [](const Part& part) { return part.recording.conventions.ownName.empty(); });
    for (Part& part : parts)
        if (selfNamed) part.label = std::exchange(part.recording.conventions.ownName, {});
    putOnOneDay(parts);
    // Collars count their own fixes, so only their clocks can bring them together.
    const bool byTime = anyLacksFrames(parts) || (parts.size() > 1 && parts[0].recording.conventions.calendarTime);
    if (!selfNamed && !joinPiecesOfAnimals(parts)) makeLabelsDiffer(parts);
    for (Part& part : parts) part.recording.conventions.files = {};
    return merge(
        std::move(parts), byTime,
        [](const std::string& /*label*/, const Tracks& /*tracks*/, const std::string& trial) { return trial; },
        [&](const std::string& label, const Animal& animal) {
            return Animal{label, chosenRole(settings, label).value_or(animal.role)};
        });
}

} // namespace drover
