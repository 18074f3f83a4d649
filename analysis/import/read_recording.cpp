#include "analysis/import/read_recording.h"

#include "analysis/import/convert_units.h"
#include "analysis/import/copies.h"
#include "analysis/import/data_files.h"
#include "analysis/import/false_ids.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/formats/json_labels.h"
#include "analysis/import/formats/ultralytics.h"
#include "analysis/import/merge.h"
#include "analysis/import/oddities.h"
#include "analysis/import/other_kinds.h"
#include "analysis/import/placeholders.h"
#include "analysis/import/projection.h"
#include "analysis/import/tables/apart.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/table_reader.h"
#include "analysis/import/tables/timestamp.h"
#include "analysis/import/wrapping.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

namespace fs = std::filesystem;

/// Only a file that is read without a frame rate shows whether it has times of its own.
Recording withItsOwnTimes(const FormatEntry& format, const Source& source, const ImportSettings& settings,
                          Progress& progress) {
    ImportSettings bare = settings;
    bare.fps.reset();
    try {
        return format.read(source, bare, progress);
    } catch (const Error&) {
        return format.read(source, settings, progress); // its times cannot be used
    }
}

Recording readSource(const Source& source, const ImportSettings& settings, Progress& progress) {
    const FormatEntry& format = formatOf(source, settings);
    Recording recording = settings.fps && settings.fpsOnlyFillsIn ? withItsOwnTimes(format, source, settings, progress)
                                                                  : format.read(source, settings, progress);
    recording.format = format.name;
    recording.encoding = source.encoding();
    recording.name = source.file().filename().string();
    dropPlaceholders(recording, settings.placeholders);
    findWrapping(recording, settings);
    foundAt(recording, source.file().empty() ? "." : source.file());
    for (const std::string& trial : recording.tracks.trials)
        recording.conventions.files.give(trial, source.file().string());
    for (LeftOut::Place& place : recording.leftOut.places) place.file = recording.name;
    convertUnits(recording, settings);
    return recording;
}

/// A folder may hold notes beside its tables. Only a .txt, .log or .xml can be one, and only if it has no rows of
/// numbers.
bool isNote(const Source& source, const ImportSettings& settings) {
    const std::string ending = lowered(source.file().extension().string());
    if (!isAmong(ending, ".txt .xml .log") || &formatOf(source, settings) != &formats().back()) return false;
    TextRows rows(source.text());
    for (int row = 0; row < 200 && rows.next(); ++row)
        if (isData(rows.cells())) return false;
    return true;
}

/// "tankA_id" for "tankA_id3".
std::string withoutItsNumber(const std::string& label) {
    return label.substr(0, label.find_last_not_of("0123456789") + 1);
}

/// A tracker writes VIDEO_id0, VIDEO_id1 and so on, and counts the frames of each video anew.
Recording herdsOfAnimals(std::vector<Part> parts, const ImportSettings& settings) {
    std::map<std::string, std::size_t> stems;
    for (const Part& part : parts) ++stems[withoutItsNumber(part.label)];
    const bool maySplit = settings.files == FilesAre::detect && !parts[0].recording.conventions.calendarTime &&
                          stems.size() > 1 &&
                          std::ranges::all_of(stems, [](const auto& stem) { return stem.second > 1; });
    if (maySplit && std::ranges::all_of(stems, [](const auto& stem) {
            return stem.first.ends_with("_id") || stem.first.ends_with("_fish");
        })) {
        std::vector<Part> videos;
        for (const auto& [stem, count] : stems) {
            std::vector<Part> own;
            for (Part& part : parts)
                if (withoutItsNumber(part.label) == stem) own.push_back({part.label, std::move(part.recording)});
            videos.push_back({stem.substr(0, stem.rfind('_')), mergeAsAnimals(std::move(own), settings)});
        }
        return mergeAsTrials(std::move(videos));
    }
    Recording all = mergeAsAnimals(std::move(parts), settings);
    const auto stemOf = [&](std::size_t row) {
        return static_cast<int>(
            std::distance(stems.begin(), stems.find(withoutItsNumber(all.tracks.animals[all.tracks.animal[row]].id))));
    };
    if (maySplit && apartOf(all.tracks, stemOf) != Apart::no)
        throw NeedsSettings(fmt::format(
            "{}: the files whose names begin with {} seem to be of another herd than the rest. If they are, put each "
            "herd in a folder of its own. If they are one herd, give --set import.files=animals.",
            all.name, inQuotes(stems.begin()->first)));
    return all;
}

/// A tracker may write arrays of its own beside each animal's track, which only the reader of any array would take.
bool isBesideATrackersOutput(const Source& source, const std::vector<Part>& parts, const ImportSettings& settings) {
    return source.arrays() != nullptr && !parts.empty() && parts[0].recording.format != "arrays" &&
           !parts[0].recording.format.ends_with(" table") && formatOf(source, settings).name == "arrays";
}

/// Several files or sheets, as the animals of one herd or as trials.
Recording combined(std::vector<Part> parts, const ImportSettings& settings, std::string_view noun) {
    if (settings.files == FilesAre::detect) dropCopies(parts);
    const bool singles = std::ranges::all_of(parts, [](const Part& part) { return holdsOneAnimal(part.recording); });
    const bool unnamed = parts[0].recording.tracks.animals[0].id.empty();
    const bool animals = settings.files == FilesAre::detect ? singles && (parts.size() > 1 || unnamed)
                                                            : settings.files == FilesAre::animals;
    if (!animals) return parts.size() == 1 ? std::move(parts[0].recording) : mergeAsTrials(std::move(parts));
    Recording all = herdsOfAnimals(std::move(parts), settings);
    all.understood.push_back(fmt::format("each {} is one animal", noun));
    return all;
}

/// Among several, a file or a sheet with no rows is passed over, with a warning.
void addPart(std::vector<Part>& parts, const std::string& label, const Source& source, const ImportSettings& settings,
             Warnings* passedOver, Progress& progress) {
    try {
        parts.push_back({label, readSource(source, settings, progress)});
    } catch (const NoRows& error) {
        if (passedOver == nullptr) throw;
        passedOver->push_back({"empty_part", fmt::format("{} was left out, as {}", inQuotes(label), error.what())});
    }
}

Recording readSheets(const Source& book, const ImportSettings& settings, Progress& progress) {
    ImportSettings decoded = settings;
    decoded.encoding.clear();
    std::vector<Part> parts;
    Warnings passedOver;
    for (const Source::Sheet& sheet : book.sheets())
        naming("sheet " + inQuotes(sheet.name), [&] {
            addPart(parts, sheet.name, Source(book.file(), sheet.text, decoded), decoded, &passedOver, progress);
        });
    if (parts.empty()) throw NoRows("no sheet has a row that can be used.");
    Recording all = combined(std::move(parts), settings, "sheet");
    all.name = book.file().filename().string();
    append(all.warnings, passedOver);
    return all;
}

Recording readGroup(const FileGroup& group, const ImportSettings& settings, Progress& progress) {
    if (const bool labels = group.files.size() > 1 && areUltralyticsLabels(group.files);
        labels || areLabelMeFiles(group.files)) {
        Recording recording =
            labels ? readUltralytics(group.files, settings, progress) : readLabelMe(group.files, settings, progress);
        recording.name = group.name;
        convertUnits(recording, settings);
        return recording;
    }
    std::vector<Part> parts;
    std::vector<std::string> notes;
    Warnings warnings;
    const bool several = group.files.size() > 1;
    for (const fs::path& file : group.files) {
        progress.begin("Reading " + file.filename().string());
        std::string bytes = readBytes(file, largestDataFile);
        naming(file, [&] {
            const Source source(file, std::move(bytes), settings);
            append(warnings, source.warnings());
            if (group.fromFolder && several &&
                (isNote(source, settings) || isBesideATrackersOutput(source, parts, settings)))
                notes.push_back(file.filename().string());
            else if (!source.sheets().empty())
                parts.push_back({labelOf(file), readSheets(source, settings, progress)});
            else
                addPart(parts, labelOf(file), source, settings, several ? &warnings : nullptr, progress);
        });
        if (group.fromFolder && !parts.empty() && parts.back().recording.format != parts[0].recording.format)
            throw Error(fmt::format(
                "{}: this is {}, but {} beside it is {}. They may be one recording twice, so name the files to open.",
                file.string(), parts.back().recording.format, parts[0].recording.name, parts[0].recording.format));
    }
    if (parts.empty()) throw Error(group.files[0].parent_path().string() + ": the folder holds no file of tracks.");
    if (!notes.empty())
        warnings.push_back(
            {"notes_not_read", fmt::format("Not read, as there are no tracks in it: {}.", joined(notes))});
    Recording all = combined(std::move(parts), settings, "file");
    if (group.fromFolder && several) all.name = group.name;
    append(all.warnings, warnings);
    return all;
}

/// Calendar times become seconds from the start of each trial.
void countFromStart(Tracks& tracks) {
    std::vector<double> starts(tracks.trials.size(), infinity);
    for (const Clip& clip : tracks.clips)
        starts[clip.trial] = std::min(starts[clip.trial], tracks.frames[clip.firstFrame].time);
    // Seconds since 1970 carry rounding errors of some 0.1 µs.
    for (Frame& frame : tracks.frames)
        frame.time = std::round(1e6 * (frame.time - starts[tracks.clips[frame.clip].trial])) / 1e6;
}

Recording finished(Recording recording, const ImportSettings& settings) {
    if (settings.repeats == Repeats::explain && losesMuchToRepeats(recording)) {
        const auto first = std::ranges::find(recording.leftOut.places, repeatedRowCause, &LeftOut::Place::cause);
        throw NeedsSettings(fmt::format("{}: {} put an animal in a second place at one time, the first at {}. Several "
                                        "recordings or animals seem to share their names. {}",
                                        recording.name, counted(recording.leftOut.conflicts, "row"), first->where,
                                        keepFirstAdvice));
    }
    if (recording.tracks.conditions.labels.empty()) takeFoldersAsConditions(recording);
    if (recording.conventions.geographic) projectToMetres(recording);
    if (recording.conventions.calendarTime) countFromStart(recording.tracks);
    if (!recording.encoding.empty() && recording.encoding != utf8Name)
        recording.understood.push_back(
            trimmed(settings.encoding).empty()
                ? fmt::format("the encoding was guessed to be {} (if names look wrong, set import.encoding)",
                              recording.encoding)
                : "the encoding is " + recording.encoding);

    settleIds(recording, settings.ids);
    checkForOddities(recording, settings);
    if (!recording.tracks.units.inMetres() && recording.tracks.units.length != bodyLengthUnit)
        recording.warnings.push_back({warning::lengthsUnscaled,
                                      "Lengths are in the file's own unit. Give the scale (--scale) to have metres.",
                                      "import.scale"});
    if (recording.tracks.units.timeInFrames() && (recording.tracks.hasIdentities || !recording.tracks.hasBearings()))
        recording.warnings.push_back({warning::timeInFrames,
                                      "Time is counted in frames. Give the frame rate (--fps) to have seconds.",
                                      "import.fps"});
    return recording;
}

Recording readGroups(const std::vector<FileGroup>& groups, const ImportSettings& settings, Progress& progress) {
    std::vector<Part> parts;
    parts.reserve(groups.size());
    for (const FileGroup& group : groups) parts.push_back({group.name, readGroup(group, settings, progress)});
    if (std::ranges::all_of(parts, [](const Part& part) { return part.recording.tracks.trials.size() == 1; }))
        for (std::size_t g = 0; g < groups.size(); ++g) // a folder that is one trial lies in that of its condition
            if (groups[g].fromFolder) foundAt(parts[g].recording, absolute(groups[g].files[0]).parent_path());
    if (settings.files == FilesAre::detect) dropCopies(parts);
    return finished(parts.size() == 1 ? std::move(parts[0].recording) : mergeAsTrials(std::move(parts)), settings);
}

/// What the files share is settled once, for all of them.
Recording readTogether(const std::vector<FileGroup>& groups, const ImportSettings& settings, Progress& progress) {
    if (groups.size() == 1 && groups[0].files.size() == 1) return readGroups(groups, settings, progress);
    ImportSettings filling = settings;
    filling.scaleOnlyFillsIn = filling.fpsOnlyFillsIn = true;
    filling.clocks = std::make_shared<SharedClocks>();
    {
        Recording recording = readGroups(groups, filling, progress);
        // What no file needed can only be meant to replace what they state.
        const bool givesScale = settings.scale || settings.animalLength || !settings.unit.empty();
        filling.scaleOnlyFillsIn = settings.scaleOnlyFillsIn || !givesScale || recording.conventions.lacksScale;
        filling.fpsOnlyFillsIn = settings.fpsOnlyFillsIn || !settings.fps || recording.conventions.lacksFrameRate;
        if (filling.scaleOnlyFillsIn && filling.fpsOnlyFillsIn && !filling.clocks->needsASecondReading())
            return recording;
    }
    filling.clocks->isWhole = true;
    return readGroups(groups, filling, progress);
}

/// A second --columns would take the place of the first, so advice repeats what was chosen.
std::string withColumnsKept(std::string text, const std::string& chosen) {
    const bool isPlain = !chosen.empty() && std::ranges::all_of(chosen, [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '=' || c == ',' || c == '_' || c == '+';
    });
    const std::string flag = "give --columns ";
    for (std::size_t at = text.find(flag); at != std::string::npos && !chosen.empty(); at = text.find(flag, at + 1))
        text.insert(at + flag.size(), isPlain ? chosen + ',' : shellQuoted(chosen + ','));
    return text;
}

Recording withKindsAndAdvice(const ImportSettings& settings,
                             const std::function<Recording(const ImportSettings&)>& read) {
    try {
        Recording recording = read(settings);
        if (const auto found = withKindsFound(recording, settings)) {
            recording = read(*found);
            recording.understood.push_back(joined(namesIn(found->dogs + ',' + found->shepherds)) +
                                           " is not of the herd, by its name (import.dogs)");
        }
        for (Warning& warning : recording.warnings) warning.text = withColumnsKept(warning.text, settings.columns);
        return recording;
    } catch (const NeedsSettings& question) {
        throw NeedsSettings(withColumnsKept(question.what(), settings.columns));
    }
}

} // namespace

Recording readRecording(const std::vector<fs::path>& sources, const ImportSettings& settings, Progress& progress) {
    const std::vector<FileGroup> groups = findDataFiles(sources);
    return withKindsAndAdvice(settings,
                              [&](const ImportSettings& given) { return readTogether(groups, given, progress); });
}

Recording readRecording(const Source& source, const ImportSettings& settings, Progress& progress) {
    return withKindsAndAdvice(
        settings, [&](const ImportSettings& given) { return finished(readSource(source, given, progress), given); });
}

} // namespace drover
