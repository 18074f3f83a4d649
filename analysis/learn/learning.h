#pragma once

#include "analysis/compare/recording_faults.h"
#include "analysis/evidence/arena.h"
#include "analysis/learn/rules.h"
#include "core/base/error.h"

namespace drover {

/// The rules of a recording.
struct Learning {
    Scenario scenario;
    RuleFindings found;
    Arena arena;
    std::vector<Vec2> visited; ///< a sample of the positions within it
    std::size_t weights = 0;   ///< of the herd's network
    double examples = 0;       ///< that it was fitted to
    std::size_t adjustingRuns = 0;
    Warnings warnings;

    std::string arenaSentence() const;
    std::string intervalSentence() const;
    /// Which terms improve held-out prediction, and which the data cannot support.
    std::string termsSentence(bool ofDog) const;
    std::string densitySentence() const;
};

/// As part of a sentence, such as "alignment with neighbours".
std::string nameOf(Topic topic, bool ofDog);

/// The network herd and its dog, and the regression's curves. Throws Error if the tracks cannot show any rules.
Learning learnHerd(const Tracks& recorded, const RecordingFaults& faults, const Arena& arena,
                   const LearnSettings& settings, std::uint64_t seed, Progress& progress);

/// A scenario with only the dog, to go with another herd; none if the dog is seen too seldom.
std::optional<Scenario> learnDog(const Tracks& recorded, const RecordingFaults& faults, std::uint64_t seed,
                                 Progress& progress);

} // namespace drover
