#include "analysis/study/recording_list.h"

#include "analysis/import/merge.h"
#include "analysis/import/read_recording.h"
#include "analysis/measure/group_settings.h"
#include "analysis/measure/selection.h"
#include "analysis/study/reading_settings.h"
#include "analysis/video/video_settings.h"
#include "core/base/text.h"

#include <algorithm>
#include <utility>

namespace drover {
namespace {

constexpr std::array trialListKeys{"analysis.trials", "fit.hold_out", "calibrate.hold_out", "learn.hold_out"};

bool isScaleKey(std::string_view key) {
    return std::ranges::count(scaleKeys, key) > 0;
}

/// Whether neither its files nor its own settings give it a scale, or a frame rate.
struct Lacks {
    bool scale = true;
    bool fps = true;

    static Lacks of(const RecordingEntry& entry, Settings given, Progress& progress) {
        Lacks lacks;
        if (std::error_code absent; entry.isFootage()) lacks.fps = is_directory(entry.files[0], absent);
        for (const auto& [key, value] : entry.settings) given[key] = value;
        auto import = readSettings<ImportSettings>(given);
        import.scaleOnlyFillsIn = import.fpsOnlyFillsIn = true;
        try {
            if (!entry.isFootage()) {
                const SourceConventions stated = readRecording(entry.files, import, progress).conventions;
                lacks = {stated.lacksScale, stated.lacksFrameRate};
            }
        } catch (const Error&) {
            lacks = {}; // reading it in earnest says what is wrong
        }
        const auto own = readSettings<ImportSettings>(entry.settings);
        const auto video = readSettings<VideoSettings>(entry.settings);
        const bool scaled = own.scale || own.animalLength || !own.unit.empty() || video.ruler.exists() ||
                            !video.groundPoints.empty() || video.telemetryScale;
        return {lacks.scale && !scaled, lacks.fps && !own.fps};
    }
};

Settings commonToFlights(std::vector<RecordingEntry> flights) {
    std::erase_if(flights, [](const RecordingEntry& one) { return !one.isFootage(); });
    Settings common = flights.empty() ? Settings() : flights[0].settings;
    std::erase_if(common, [&](const auto& setting) {
        const auto lacksIt = [&](const RecordingEntry& one) { return std::ranges::count(one.settings, setting) == 0; };
        return std::ranges::any_of(flights, lacksIt) ||
               !isAmong(setting.first,
                        "import.animal_length import.body_lengths video.method video.model video.taught video.teaching "
                        "video.animals video.confidence video.flow");
    });
    return common;
}

/// No file is in a study twice. One that goes on with a flight of the study joins that.
std::vector<RecordingEntry> notYetIn(std::vector<RecordingEntry>& recordings, std::vector<RecordingEntry> more) {
    for (RecordingEntry& one : more) {
        RecordingEntry* begun = nullptr;
        for (const std::filesystem::path& file : std::exchange(one.files, {})) {
            const auto holder = std::ranges::find_if(recordings, [&](const RecordingEntry& old) {
                return std::ranges::any_of(old.files, [&](const std::filesystem::path& known) {
                    std::error_code absent;
                    return equivalent(known, file, absent);
                });
            });
            if (holder == recordings.end())
                (begun != nullptr ? *begun : one).files.push_back(file);
            else if (holder->isFootage())
                begun = &*holder;
        }
    }
    std::erase_if(more, [](const RecordingEntry& one) { return one.files.empty(); });
    return more;
}

void refuseIfMended(const RecordingEntry& flight) {
    if (!flight.text("clean.edits").empty())
        throw UsageError(flight.label() +
                         " has edits, which would not hold among other frames. Remove them on the Quality page first.");
}

using NewName = std::function<std::string(const std::string&)>; // empty for a trial that has gone

std::string withNewNames(const std::string& key, const std::string& typed, const Tracks& before,
                         const NewName& newName) {
    std::vector<std::string> items;
    if (key == "analysis.conditions") {
        const TrialLabels old = conditionsOf({.trials = before.trials}, typed);
        Tracks after;
        after.conditions.labels = old.labels;
        for (const std::string& trial : before.trials)
            if (!newName(trial).empty() && !old.of(trial).empty())
                after.conditions.give(after.trials.emplace_back(newName(trial)), old.of(trial));
        return conditionsText(after.conditions, after);
    }
    if (key == "analysis.stretches") {
        for (const Stretch& stretch : stretchesIn(before, typed)) {
            for (const std::string& trial : before.trials) {
                const Stretch own{stretch.name, stretch.times, trial, stretch.clip};
                const bool covers = std::ranges::any_of(before.frames, [&](const Frame& frame) {
                    return stretch.covers(before, frame) && own.covers(before, frame);
                });
                if (covers && !newName(trial).empty())
                    items.push_back(Stretch{own.name, own.times, newName(trial), own.clip}.text());
            }
        }
        return joined(items, "; ");
    }
    const std::vector<bool> named = trialsNamed(before, typed, key);
    for (std::size_t t = 0; t < named.size(); ++t)
        if (named[t] && !newName(before.trials[t]).empty()) items.push_back(newName(before.trials[t]));
    return joined(items);
}

void followTrials(Settings& settings, const Tracks& before, const NewName& newName) {
    for (auto& [key, value] : settings) {
        if (std::ranges::count(trialListKeys, key) == 0 && key != "analysis.conditions" && key != "analysis.stretches")
            continue;
        try {
            value = withNewNames(key, std::get<std::string>(value), before, newName);
        } catch (const UsageError&) {
            continue; // it did not suit those trials either, and stays as it was typed
        }
    }
}

void fillIn(Study& study, const std::vector<Assignment>& assignments, Progress& progress) {
    std::vector<Assignment> filling;
    std::vector<Assignment> rest;
    for (const Assignment& one : assignments)
        (study.recordings.size() + study.other.size() > 1 && (one.key == "import.fps" || isScaleKey(one.key)) ? filling
                                                                                                              : rest)
            .push_back(one);
    study.assign(rest);
    const Settings given = readingSettingsAmong(filling);
    if (given.empty()) return;
    std::vector<std::pair<RecordingEntry*, Lacks>> all;
    for (std::vector<RecordingEntry>* set : {&study.recordings, &study.other})
        for (RecordingEntry& entry : *set) all.emplace_back(&entry, Lacks::of(entry, given, progress));
    for (const auto& [key, value] : given) {
        const auto lacksIt = [isRate = key == "import.fps"](const auto& one) {
            return isRate ? one.second.fps : one.second.scale;
        };
        const bool replaces = std::ranges::none_of(all, lacksIt);
        for (std::size_t r = 0; r < all.size(); ++r)
            if (replaces ? r < study.recordings.size() : lacksIt(all[r])) all[r].first->settings[key] = value;
    }
}

} // namespace

void assignFillingIn(Study& study, const std::vector<Assignment>& assignments, Progress& progress) {
    const std::vector<RecordingEntry> before = study.recordings;
    fillIn(study, assignments, progress);
    // A recording that is given another scale loses the one that it had, which might else win.
    for (std::size_t r = 0; r < before.size(); ++r) {
        const auto isOld = [&](const auto& setting) {
            return isScaleKey(setting.first) && std::ranges::count(before[r].settings, setting) > 0;
        };
        const auto isNew = [&](const auto& setting) {
            return isScaleKey(setting.first) && !isOld(setting) && setting.second != Value(false);
        };
        if (std::ranges::any_of(study.recordings[r].settings, isNew))
            std::erase_if(study.recordings[r].settings, isOld);
    }
}

Warnings openRecordings(Study& study, const Files& sources, const Files& otherSources,
                        const std::vector<Assignment>& assignments, Tables tables, Progress& progress) {
    if (std::ranges::any_of(assignments, [](const Assignment& one) { return one.key.find(':') != std::string::npos; }))
        tables = Tables::apart;
    const Settings reading = readingSettingsAmong(assignments);
    auto [recordings, warnings] = findRecordings(sources, reading, tables, progress);
    study.recordings = std::move(recordings);
    study.other.clear();
    if (!otherSources.empty()) {
        FoundRecordings second = findRecordings(otherSources, reading, Tables::together, progress);
        study.other = std::move(second.recordings);
        append(warnings, second.warnings);
    }
    assignFillingIn(study, assignments, progress);
    return warnings;
}

void setOwn(RecordingEntry& recording, const std::string& key, const std::optional<Value>& value) {
    if (!value) {
        recording.settings.erase(key);
        return;
    }
    Settings read;
    assign(read, readingParameters(), {key, *value});
    if (isScaleKey(key) && read.at(key) != Value(false))
        std::erase_if(recording.settings, [](const auto& setting) { return isScaleKey(setting.first); });
    recording.settings[key] = read.at(key);
}

Settings settingsToShare(const RecordingEntry& recording) {
    Settings shared = recording.settings;
    std::erase_if(shared, [](const auto& setting) { return isOfOneRecording(setting.first); });
    return shared;
}

void addRecordings(Study& study, std::vector<RecordingEntry> more, const Recording* before) {
    if (study.hasOnlyTheSample()) {
        replaceRecordings(study, more);
        return;
    }
    more = notYetIn(study.recordings, std::move(more));
    if (more.empty()) return;
    const bool wasAlone = study.recordings[0].name.empty();
    study.recordings[0].name = study.recordings[0].label();
    const Settings ofTheAnimals = commonToFlights(study.recordings);
    for (const RecordingEntry& one : more)
        if (RecordingEntry& added = study.recordings.emplace_back(one); added.isFootage())
            added.settings.insert(ofTheAnimals.begin(), ofTheAnimals.end());
    nameApart(study.recordings);
    if (wasAlone && before != nullptr)
        followTrials(study.settings, before->tracks, [&](const std::string& trial) {
            return pooledTrial(study.recordings[0].name, before->tracks, trial);
        });
}

void removeRecording(Study& study, const std::string& label, const Recording* before) {
    std::erase_if(study.recordings, [&](const RecordingEntry& one) { return one.label() == label; });
    if (study.recordings.empty()) replaceRecordings(study, {{}});
    if (before == nullptr || before->pool.members.empty()) return;
    followTrials(study.settings, before->tracks, [&](const std::string& trial) {
        return before->pool.members[before->pool.ofTrial.at(trial).member].name == label ? "" : trial;
    });
}

void joinToPrevious(Study& study, const std::string& label, const Recording* before) {
    const auto later = std::ranges::find(study.recordings, label, &RecordingEntry::label);
    const auto isVideo = [](const RecordingEntry& one) { return one.isFootage() && !is_directory(one.files[0]); };
    if (later == study.recordings.begin() || later == study.recordings.end() || !isVideo(*later) ||
        !isVideo(*(later - 1)))
        throw UsageError("Only a video can be joined to the video before it.");
    if (folderNameOf(later->files[0]) != folderNameOf((later - 1)->files[0]))
        throw UsageError("The parts of one flight must lie in one folder.");
    refuseIfMended(*later);
    if (later->settings.contains("video.ruler") || later->settings.contains("video.ground_points"))
        throw UsageError(label +
                         " has marks for its scale, which would not hold in the joined flight. Clear those first.");
    std::ranges::copy(later->files, std::back_inserter((later - 1)->files));
    removeRecording(study, label, before);
}

void separateVideos(Study& study, const std::string& label, const Recording* before) {
    const auto whole = std::ranges::find(study.recordings, label, &RecordingEntry::label);
    if (whole == study.recordings.end() || !whole->isFootage()) return;
    refuseIfMended(*whole);
    const std::ptrdiff_t after = whole - study.recordings.begin() + 1;
    Settings shared = settingsToShare(*whole);
    if (whole->settings.contains("import.condition")) shared["import.condition"] = whole->text("import.condition");
    std::vector<RecordingEntry> parts;
    for (const std::filesystem::path& video : std::span(whole->files).subspan(1))
        parts.push_back({{video}, {}, shared});
    whole->files.resize(1);
    addRecordings(study, parts, before);
    std::rotate(study.recordings.begin() + after, study.recordings.end() - std::ssize(parts), study.recordings.end());
}

void replaceRecordings(Study& study, std::vector<RecordingEntry> recordings) {
    study.recordings = std::move(recordings);
    study.likeData = false;
    std::erase_if(study.requests, [](const Request& one) { return one.kind == Request::fit; });
    study.settings = withoutSelection(study.settings);
    const Catalog catalog = studyParameters();
    std::erase_if(study.settings, [&](const auto& setting) {
        return std::ranges::count(trialListKeys, setting.first) > 0 ||
               isAmong(setting.first, "learn.interval analysis.radius") ||
               findParameter(catalog, setting.first)->meaning == Meaning::cellSize;
    });
}

} // namespace drover
