#include "analysis/import/read_recording.h"

#include "analysis/import/convert_units.h"
#include "analysis/import/data_files.h"
#include "analysis/import/formats/format_registry.h"
#include "analysis/import/formats/ultralytics.h"
#include "analysis/import/merge.h"
#include "analysis/import/projection.h"
#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/table_reader.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

namespace fs = std::filesystem;

Recording readSource(const Source& source, const ImportSettings& settings, Progress& progress) {
    const FormatEntry& format = formatOf(source, settings);
    Recording recording = format.read(source, settings, progress);
    recording.format = format.name;
    recording.encoding = source.encoding();
    recording.name = source.file().filename().string();
    if (!source.note().empty()) recording.warnings.push_back({"one_sheet_read", source.note(), "import.sheet"});
    for (LeftOut::Place& place : recording.leftOut.places) place.file = recording.name;
    convertUnits(recording, settings);
    return recording;
}

/// A folder may hold notes beside its tables. Only a .txt or an .xml can be one, and only if it has no rows of numbers.
bool isNote(const Source& source, const ImportSettings& settings) {
    const std::string ending = lowered(source.file().extension().string());
    if ((ending != ".txt" && ending != ".xml") || &formatOf(source, settings) != &formats().back()) return false;
    TextRows rows(source.text());
    for (int row = 0; row < 200 && rows.next(); ++row)
        if (isData(rows.cells())) return false;
    return true;
}

Recording readGroup(const FileGroup& group, const ImportSettings& settings, Progress& progress) {
    if (group.files.size() > 1 && areUltralyticsLabels(group.files)) {
        Recording recording = readUltralytics(group.files, settings, progress);
        recording.name = group.name;
        convertUnits(recording, settings);
        return recording;
    }
    std::vector<Part> parts;
    std::vector<std::string> notes;
    for (const fs::path& file : group.files) {
        progress.begin("Reading " + file.filename().string());
        std::string bytes = readBytes(file, largestDataFile);
        naming(file, [&] {
            const Source source(file, std::move(bytes), settings);
            if (group.fromFolder && group.files.size() > 1 && isNote(source, settings))
                notes.push_back(file.filename().string());
            else
                parts.push_back({labelOf(file), readSource(source, settings, progress)});
        });
        if (group.fromFolder && !parts.empty() && parts.back().recording.format != parts[0].recording.format)
            throw Error(fmt::format(
                "{}: this is {}, but {} beside it is {}. They may be one recording twice, so name the files to open.",
                file.string(), parts.back().recording.format, parts[0].recording.name, parts[0].recording.format));
    }
    if (parts.empty()) throw Error(group.files[0].parent_path().string() + ": the folder holds no file of tracks.");
    if (!notes.empty())
        parts[0].recording.warnings.push_back(
            {"notes_not_read", fmt::format("Not read, as there is no table in it: {}.", joined(notes))});

    const bool singles =
        std::ranges::all_of(parts, [](const Part& part) { return holdsOneAnimal(part.recording.tracks); });
    const bool unnamed = parts[0].recording.tracks.animals[0].id.empty();
    const bool animals = settings.files == FilesAre::detect ? singles && (parts.size() > 1 || unnamed)
                                                            : settings.files == FilesAre::animals;
    if (!animals && parts.size() == 1) return std::move(parts[0].recording);
    const bool several = parts.size() > 1;
    Recording all = animals ? mergeAsAnimals(std::move(parts), settings) : mergeAsTrials(std::move(parts));
    if (group.fromFolder && several) all.name = group.name;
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

void warnOfUnusedRoles(Recording& recording, const ImportSettings& settings) {
    for (const auto& [list, role] :
         {std::pair{&settings.dogs, Role::dog}, {&settings.shepherds, Role::shepherd}, {&settings.others, Role::other}})
        if (!trimmed(*list).empty() && std::ranges::count(recording.tracks.animals, role, &Animal::role) == 0)
            recording.warnings.push_back(
                {"role_unused", fmt::format("No id or class is {}, so none was made a {}.", inQuotes(*list),
                                            roleNames[static_cast<std::size_t>(role)])});
}

/// What a file that was read in the wrong way tends to look like.
void warnOfOddities(Recording& recording, const ImportSettings& settings) {
    const Tracks& tracks = recording.tracks;
    Warnings& warnings = recording.warnings;
    if (const double rate = 1 / cadenceOf(tracks).interval;
        recording.conventions.assumesSeconds && rate > 250 && tracks.animals.size() < tracks.position.size() &&
        static_cast<double>(tracks.position.size()) >=
            0.5 * static_cast<double>(tracks.frames.size() * std::min<std::size_t>(3, tracks.animals.size())))
        warnings.push_back({"time_unit_doubted",
                            fmt::format("Times are taken as seconds, which gives {} frames a second. If they are a "
                                        "spreadsheet's days, set import.time_unit to d.",
                                        rounded(rate)),
                            "import.time_unit"});
    if (!tracks.hasIdentities && tracks.velocity.empty() && !tracks.hasBearings())
        warnings.push_back(
            {"no_ids",
             "There are no ids, and so no velocities. If a column holds them, name it with --columns id=NAME.",
             "import.columns"});
    if (tracks.frames.size() > 2 && tracks.identifiedAnimals() * tracks.trials.size() >= tracks.position.size())
        warnings.push_back({"ids_never_repeat",
                            "No id is seen twice, so they may only number the rows. Name the right column with "
                            "--columns id=NAME, or set import.files to animals.",
                            "import.columns"});
    if (const auto zeros = static_cast<std::size_t>(std::ranges::count(tracks.position, Vec2{}));
        zeros > 2 && !tracks.simulated)
        warnings.push_back({"rows_at_origin",
                            fmt::format("{} lie at exactly 0, 0. If the tracker wrote that for a lost animal, leave "
                                        "them out with clean.region.",
                                        counted(zeros, "row")),
                            "clean.region"});
    if (settings.minConfidence && !recording.conventions.hasConfidences && recording.parts.empty())
        warnings.push_back({"no_confidences", "clean.min_confidence does nothing, as the data has no confidences.",
                            "clean.min_confidence"});
}

/// A few names are little to recognise an encoding by, so the user is shown one.
void warnOfGuessedNames(Recording& recording, const ImportSettings& settings) {
    if (recording.encoding.empty() || recording.encoding.starts_with("UTF") || !trimmed(settings.encoding).empty())
        return;
    std::vector<std::string> names = recording.tracks.trials;
    for (const Animal& animal : recording.tracks.animals) names.push_back(animal.id);
    const auto doubtful = std::ranges::find_if(names, [](const std::string& name) {
        return std::ranges::any_of(name, [](unsigned char byte) { return byte >= 0x80; });
    });
    if (doubtful != names.end())
        recording.warnings.push_back(
            {"encoding_guessed",
             fmt::format("The text was taken to be {}, which gives the name {}. If that is wrong, name the encoding in "
                         "import.encoding, such as windows-1251 or windows-1252.",
                         recording.encoding, inQuotes(*doubtful)),
             "import.encoding"});
}

Recording finished(Recording recording, const ImportSettings& settings) {
    if (recording.conventions.geographic) projectToMetres(recording);
    if (recording.conventions.calendarTime) countFromStart(recording.tracks);
    if (!recording.encoding.empty() && recording.encoding != utf8Name)
        recording.understood.push_back(
            trimmed(settings.encoding).empty()
                ? fmt::format("the encoding was guessed to be {} (if names look wrong, set import.encoding)",
                              recording.encoding)
                : "the encoding is " + recording.encoding);
    warnOfGuessedNames(recording, settings);
    warnOfUnusedRoles(recording, settings);
    warnOfOddities(recording, settings);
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

} // namespace

Recording readRecording(const std::vector<fs::path>& sources, const ImportSettings& settings, Progress& progress) {
    std::vector<Part> parts;
    for (const FileGroup& group : findDataFiles(sources))
        parts.push_back({group.name, readGroup(group, settings, progress)});
    return finished(parts.size() == 1 ? std::move(parts[0].recording) : mergeAsTrials(std::move(parts)), settings);
}

Recording readRecording(const Source& source, const ImportSettings& settings, Progress& progress) {
    return finished(readSource(source, settings, progress), settings);
}

} // namespace drover
