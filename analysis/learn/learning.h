#pragma once

#include "analysis/compare/recording_faults.h"
#include "analysis/evidence/arena.h"
#include "analysis/learn/learn_settings.h"
#include "analysis/learn/rules.h"
#include "core/base/error.h"
#include "core/sim/scenario.h"

namespace drover {

/// The rules of a recording.
struct Learning {
    Scenario scenario;
    IntervalChoice interval;
    RuleFindings found; ///< empty if only the scenario was wanted
    Arena arena;
    std::vector<Vec2> visited; ///< a sample of the positions within it
    std::size_t weights = 0;   ///< of the herd's network
    double examples = 0;       ///< that it was fitted to
    std::size_t adjustingRuns = 0;
    Warnings warnings;

    std::string arenaSentence() const;
    std::string intervalSentence() const;
    /// Which interactions the data supports, with their signs, and which it does not.
    std::string herdSentence() const;
    /// Which of the others an animal heeds; empty if no interaction is supported.
    std::string neighboursSentence() const;
    std::string dogSentence() const;
    std::string densitySentence() const;
};

/// The words for a TopicTest::key.
struct TopicWords {
    std::string_view key;
    const char* brief;   ///< on an axis
    const char* meaning; ///< as part of a sentence, such as "alignment with neighbours"

    static const TopicWords& of(const TopicTest& test);
};

/// The network herd and its dog, and if it `regresses` also the curves and their tests. Throws Error if the tracks
/// cannot show any rules.
Learning learnHerd(const Tracks& recorded, const RecordingFaults& faults, const Arena& arena,
                   const LearnSettings& settings, bool regresses, std::uint64_t seed, Progress& progress);

/// A scenario with only the dog, to go with another herd; none if the dog is seen too seldom.
std::optional<Scenario> learnDog(const Tracks& recorded, const RecordingFaults& faults, std::uint64_t seed,
                                 Progress& progress);

} // namespace drover
