#include "analysis/study/read_entry.h"

#include "analysis/clean/clean.h"
#include "analysis/clean/track_edits.h"
#include "analysis/import/body_lengths.h"
#include "analysis/import/projection.h"
#include "analysis/import/read_recording.h"
#include "analysis/study/result_folder.h"
#include "analysis/study/sample_recording.h"
#include "analysis/video/tied_tracks.h"
#include "analysis/video/track_video.h"
#include "analysis/video/tracks_on_ground.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

#include <fmt/format.h>

namespace drover {
namespace {

FootageSetting settingOf(const RecordingEntry& entry, ReadingOptions options) {
    FootageSetting setting{entry.footage(), readSettings<VideoSettings>(entry.settings),
                           readSettings<ImportSettings>(entry.settings)};
    setting.import.minConfidence = readSettings<CleanSettings>(entry.settings).minConfidence;
    setting.import.keepsExtras = options.keepsExtras;
    setting.import.scaleOnlyFillsIn = setting.import.fpsOnlyFillsIn = setting.import.rolesOnlyFillIn =
        options.onlyFillsIn;
    return setting;
}

Recording readInPixels(const RecordingEntry& entry, ImportSettings import, Progress& progress) {
    import.scale = import.animalLength = std::nullopt;
    return readRecording(entry.files, import, progress);
}

Recording readUncleaned(const RecordingEntry& entry, const Tracking* tracking, const FootageSetting& setting,
                        Progress& progress) {
    if (entry.files.empty()) return sampleRecording(progress);
    if (entry.isFootage()) return tracksOnGround(*tracking, setting);
    if (tracking != nullptr)
        return withoutCameraMotion(readInPixels(entry, setting.import, progress), *tracking, setting);
    Recording recording = readRecording(entry.files, setting.import, progress);
    for (const std::filesystem::path& source : entry.files)
        if (const std::filesystem::path folder = is_directory(source) ? source : source.parent_path();
            exists(folder / unfinishedMark) &&
            WrittenFiles::in(folder).files.contains(is_directory(source) ? "tracks.csv" : source.filename().string()))
            recording.warnings.push_back(
                {"unfinished_folder", lastPartOf(source).string() +
                                          " may be out of date, as the last command that wrote there did not finish."});
    if (!setting.files.empty())
        recording.footage =
            std::make_shared<const FootageLink>(readCameraFile(cameraFileBeside(entry.files[0]), setting.files));
    return recording;
}

std::optional<Recording> simulationsTable(const RecordingEntry& entry, Progress& progress) {
    try {
        Recording plain = readRecording(entry.files, {}, progress);
        if (plain.tracks.simulated) return cleaned(std::move(plain), {}, {}, progress);
    } catch (const Error&) {
        return std::nullopt; // it needs the settings
    }
    return std::nullopt;
}

/// The ids of footage follow from the tracker's settings, and a typed id does not say which those were. So under other
/// than the usual ones, it is held to the animal that has it under those.
void holdIdsToTheUsualTracking(std::vector<TrackEdit>& edits, const RecordingEntry& entry, const Tracking* tracking,
                               Recording& recording, Progress& progress) {
    const auto isBare = [](const EditedAnimal* animal) { return !animal->pin; };
    const auto namesAnId = [&](TrackEdit& edit) {
        return std::ranges::any_of(edit.animals(), isBare) &&
               std::ranges::count(recording.tracks.animals, edit.one.id, &Animal::id) > 0;
    };
    const bool isTrackedAsUsual = trackedPartOf(entry).settings.empty();
    const bool isJoinedAsUsual = !entry.settings.contains("video.gap") && !entry.settings.contains("video.count");
    if (!entry.isFootage() || (isTrackedAsUsual && isJoinedAsUsual) || std::ranges::none_of(edits, namesAnId)) return;
    std::vector<TriedEdit> usually;
    try {
        const Progress::Part part(progress, "as usual, to check the edits' ids");
        usually =
            tryEdits(edits, tracksOnGround(isTrackedAsUsual ? *tracking : trackVideo(entry.files, {}, {}, progress),
                                           {entry.files}));
    } catch (const Error&) {
        return; // only these settings give ids
    }
    const std::vector<TriedEdit> now = tryEdits(edits, recording);
    for (std::size_t e = 0; e < edits.size(); ++e)
        for (const auto animal : {&TrackEdit::one, &TrackEdit::other})
            if (!(edits[e].*animal).pin && (usually[e].pinned.*animal).pin)
                edits[e].*animal = {(edits[e].*animal).id, (usually[e].pinned.*animal).pin, true};
    const std::vector<TriedEdit> held = tryEdits(edits, recording);
    for (std::size_t e = 0; e < edits.size(); ++e)
        if (now[e].whyNot.empty() && !held[e].whyNot.empty())
            recording.warnings.push_back({"edit_needs_a_pin",
                                          fmt::format("To edit the animal that has the id {} now, write “{}”. For the "
                                                      "one that has it as usual, write “{}”.",
                                                      edits[e].one.id, now[e].pinned.text(), usually[e].pinned.text()),
                                          "clean.edits"});
}

void giveCondition(Tracks& tracks, std::string_view condition) {
    if (condition.empty()) return;
    tracks.conditions = {};
    for (const std::string& trial : tracks.trials) tracks.conditions.give(trial, condition);
}

} // namespace

bool needsTracking(const RecordingEntry& entry) {
    return entry.isFootage() ||
           (!entry.files.empty() && !entry.footage().empty() && cameraFileBeside(entry.files[0]).empty());
}

RecordingEntry trackedPartOf(const RecordingEntry& entry) {
    constexpr std::string_view later =
        "import.crs import.scale import.animal_length import.body_lengths import.condition import.dogs "
        "import.shepherds "
        "import.others video.ruler video.ground_points video.telemetry_scale video.files video.gap video.count "
        "video.marks video.teaching";
    const bool ownTracks = entry.isFootage();
    const bool hasRange = ownTracks && (entry.settings.contains("video.from") || entry.settings.contains("video.to"));
    const Catalog catalog = readingParameters();
    RecordingEntry part = entry;
    std::erase_if(part.settings, [&](const auto& setting) {
        const auto& [key, value] = setting;
        if (key == "import.fps") return !hasRange;
        if (isAmong(key, later) || findParameter(catalog, key)->fallback == value) return true;
        return ownTracks ? !key.starts_with("video.")
                         : !key.starts_with("import.") &&
                               !isAmong(key, "clean.min_confidence video.file video.camera video.area");
    });
    return part;
}

Tracking trackEntry(const RecordingEntry& entry, Progress& progress, const TrackingWatcher& watcher) {
    FootageSetting setting = settingOf(entry, {});
    if (entry.isFootage()) return trackVideo(entry.files, setting.video, setting.import.fps, progress, watcher);
    setting.import.fps = 1; // only the frames' numbers are used, so its times cannot be at fault
    return followCamera(readInPixels(entry, setting.import, progress), setting.video, progress);
}

Recording readEntry(const RecordingEntry& entry, const Tracking* tracking, ReadingOptions options, Progress& progress) {
    if (options.onlyFillsIn && !entry.settings.empty() && !entry.isFootage())
        if (std::optional<Recording> simulated = simulationsTable(entry, progress)) return std::move(*simulated);
    const FootageSetting setting = settingOf(entry, options);
    const auto recipe = readSettings<CleanSettings>(entry.settings);
    std::vector<TrackEdit> edits = parseEdits(recipe.edits);
    Recording recording = readUncleaned(entry, tracking, setting, progress);
    if (recipe.minConfidence && recording.conventions.hasConfidences)
        recording.cleaning.push_back(fmt::format("left out points with a confidence under {}", *recipe.minConfidence));
    giveCondition(recording.tracks, trimmed(setting.import.condition));
    holdIdsToTheUsualTracking(edits, entry, tracking, recording, progress);
    const std::string name = recording.name;
    return naming(name, [&] {
        if (!trimmed(setting.import.crs).empty()) placeOnEarth(recording, setting.import.crs);
        if (setting.import.bodyLengths && recording.tracks.units.length != bodyLengthUnit)
            measureInBodyLengths(recording);
        return cleaned(std::move(recording), recipe, edits, progress);
    });
}

} // namespace drover
