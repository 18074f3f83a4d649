#pragma once

#include "analysis/law/analysis.h"

namespace drover {

/// What one id of the herd does, in one trial or in all. Places are in the herd's frame.
struct AnimalProfile {
    std::uint32_t animal = 0;           ///< index into Tracks::animals
    std::optional<std::uint32_t> trial; ///< none for all
    std::size_t observations = 0;
    std::size_t samples = 0;
    double spread = missing; ///< degrees
    Line law{missing, missing};
    double density = missing;
    double speed = missing;
    double nearestNeighbour = missing;
    double fromCentre = missing;
    double frontness = missing; ///< its mean distance ahead of the herd's centre
    double led = missing;       ///< the mean number that it leads in a clip
};

struct AnimalProfiles {
    std::vector<AnimalProfile> pooled; ///< an id is taken as one animal in all trials
    std::vector<AnimalProfile> byTrial;
};

/// An animal's law goes through its own samples in the bins of the whole recording's law.
AnimalProfiles profilesOf(const AnalysedRecording& data, Progress& progress);

} // namespace drover
