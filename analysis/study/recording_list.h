#pragma once

#include "analysis/study/find_recordings.h"
#include "analysis/study/study.h"

namespace drover {

// Changes to a study's list of recordings.

/// As Study::assign, but a scale or a frame rate goes only to the recordings that state none, which it may read to see.
/// If every one does, it can only be meant to replace those of the first set.
void assignFillingIn(Study& study, const std::vector<Assignment>& assignments, Progress& progress);

/// Makes `sources` its recordings and `otherSources` its second set, and assigns as above. Returns what was passed
/// over.
Warnings openRecordings(Study& study, const Files& sources, const Files& otherSources,
                        const std::vector<Assignment>& assignments, Tables tables, Progress& progress);

/// Gives it a setting, or with no value takes that away. Any other that gave it a scale makes way for a new one.
void setOwn(RecordingEntry& recording, const std::string& key, const std::optional<Value>& value);
/// Those of its settings that can hold for another recording too.
Settings settingsToShare(const RecordingEntry& recording);

// In these, `before` is the study's data as it was last read, if it was. The settings that name its trials follow them.

/// Files that it has already are passed over. A new flight takes what all the others say of the animals: their length,
/// and how they are found.
void addRecordings(Study& study, std::vector<RecordingEntry> more, const Recording* before);
/// Without any, the study has the sample.
void removeRecording(Study& study, const std::string& label, const Recording* before);

/// Makes its videos a part of the flight before it. Throws UsageError unless both are videos.
void joinToPrevious(Study& study, const std::string& label, const Recording* before);
/// Makes each of its videos a flight.
void separateVideos(Study& study, const std::string& label, const Recording* before);
/// Also drops the settings that suit only the data that it had: its trials, its cell sizes, and its fits.
void replaceRecordings(Study& study, std::vector<RecordingEntry> recordings);

} // namespace drover
