#include "analysis/study/reading_settings.h"

#include "analysis/clean/edit_text.h"
#include "analysis/study/study.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

/// Takes the recording's name off the front of a pooled trial or id. False if it is not there.
bool takeName(std::string& pooled, const std::string& name) {
    if (name.empty() || !pooled.starts_with(name + '/')) return false;
    pooled.erase(0, name.size() + 1);
    return true;
}

/// As the recording knows it; none if it is another's.
std::optional<TrackEdit> editOf(const RecordingEntry& recording, TrackEdit edit) {
    const bool ownId = takeName(edit.one.id, recording.name);
    takeName(edit.other.id, recording.name);
    if (edit.trial == recording.name)
        edit.trial = edit.clip.empty() ? "" : "1";
    else if (!edit.trial.empty() && !takeName(edit.trial, recording.name))
        return std::nullopt;
    return ownId || !recording.isFootage() || edit.one.id.find('/') == std::string::npos ? std::optional(edit)
                                                                                         : std::nullopt;
}

void shareOutEdits(std::vector<RecordingEntry>& recordings, const std::string& text) {
    std::vector<std::vector<TrackEdit>> shares(recordings.size());
    for (const TrackEdit& edit : parseEdits(text)) {
        if (edit.trial.empty() && edit.one.id.find('/') == std::string::npos &&
            std::ranges::count_if(recordings, &RecordingEntry::isFootage) > 1)
            throw UsageError(fmt::format("The edit “{}” does not say which flight it is for, and each numbers its "
                                         "animals anew. Name one, as in {}:clean.edits.",
                                         edit.text(), recordings[0].label()));
        bool taken = false;
        for (std::size_t r = 0; r < recordings.size(); ++r) {
            const std::optional<TrackEdit> own = editOf(recordings[r], edit);
            if (own) shares[r].push_back(*own);
            taken = taken || own;
        }
        if (!taken) shares[0].push_back(edit); // which lists it as not applied
    }
    for (std::size_t r = 0; r < recordings.size(); ++r) recordings[r].settings["clean.edits"] = editsText(shares[r]);
}

RecordingEntry& recordingCalled(std::vector<RecordingEntry>& recordings, std::vector<RecordingEntry>& other,
                                std::string_view name) {
    std::vector<RecordingEntry*> found;
    std::vector<std::string> labels;
    for (std::vector<RecordingEntry>* set : {&recordings, &other}) {
        for (RecordingEntry& one : *set) {
            if (lowered(labels.emplace_back(one.label())) == lowered(name)) return one;
            if (!one.files.empty() && lowered(lastPartOf(one.files[0]).string()) == lowered(name))
                found.push_back(&one);
        }
    }
    if (found.size() == 1) return *found[0];
    throw UsageError(fmt::format("No one recording is called {}. They are {}.", inQuotes(name), joined(labels)));
}

} // namespace

void assignToRecordings(std::vector<RecordingEntry>& recordings, std::vector<RecordingEntry>& other,
                        const Assignment& assignment) {
    const std::size_t colon = assignment.key.rfind(':');
    const std::string key = assignment.key.substr(colon + 1);
    Settings read;
    assign(read, studyParameters(), {key, assignment.value, assignment.place});
    const Value& value = read.at(key);
    if (colon != std::string::npos) {
        recordingCalled(recordings, other, assignment.key.substr(0, colon)).settings[key] = value;
    } else if (key == "clean.edits" && !recordings.at(0).name.empty()) {
        shareOutEdits(recordings, std::get<std::string>(value));
    } else {
        for (RecordingEntry& one : recordings) one.settings[key] = value;
        if (isOfOneRecording(key)) return;
        // Drover numbers the animals of each flight anew, so no id of the first set means one of theirs.
        for (RecordingEntry& one : other)
            if (!one.isFootage() || !isAmong(key, "import.dogs import.shepherds import.others"))
                one.settings[key] = value;
    }
}

Settings readingSettingsAmong(const std::vector<Assignment>& assignments) {
    Settings reading;
    for (const Assignment& one : assignments)
        if (isReadingKey(one.key) && one.key.find(':') == std::string::npos) assign(reading, studyParameters(), one);
    return reading;
}

} // namespace drover
