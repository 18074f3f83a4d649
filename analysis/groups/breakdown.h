#pragma once

#include "analysis/groups/animal_profiles.h"
#include "analysis/groups/grouping_of_frames.h"
#include "analysis/measure/group_settings.h"
#include "analysis/states/starts.h"

namespace drover {

/// A recording trial by trial, by condition, by the stretches that were marked, animal by animal, and by
/// behavioural state.
struct Breakdown {
    AnalysedRecording data;
    TrialLabels conditionOfTrial;
    std::vector<Stretch> marked;
    Grouping trials;     ///< a group for each of Tracks::trials; it has no units if it was not measured
    Grouping conditions; ///< no groups if there are none
    Grouping stretches;  ///< a group for each name
    AnimalProfiles animals;
    States states;
    Starts starts;
    Grouping byState;

    /// How much the trials differ; empty for a single one.
    std::string trialsSentence() const;
    /// The clear differences between its conditions or its stretches; empty with under two.
    std::string sentenceOn(const Grouping& grouping) const;
};

/// Throws UsageError if the settings do not fit the recording.
Breakdown breakDown(const AnalysedRecording& data, const GroupSettings& settings, Progress& progress);

} // namespace drover
