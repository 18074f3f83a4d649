#pragma once

#include "analysis/compare/realism.h"
#include "analysis/learn/rules.h"
#include "analysis/recording/recording.h"

namespace drover {

/// The rules of a recording, and how a herd that follows them fares beside trials that they have not seen.
struct Learning {
    Scenario scenario;
    RuleFindings found;
    std::size_t adjustingRuns = 0;
    std::vector<std::string> learnedTrials;
    std::vector<std::string> heldOutTrials;
    std::optional<Realism> realism;
    std::string judgedOn; ///< as part of a sentence
    Warnings warnings;

    std::string intervalSentence() const;
    /// Which terms improve held-out prediction, and which the data cannot support.
    std::string termsSentence(bool ofDog) const;
    std::string densitySentence() const;
};

/// As part of a sentence, such as "alignment with neighbours".
std::string nameOf(Topic topic, bool ofDog);

/// The regression and its adjustment, with no judging. `settings` holds the learn.… keys.
Learning learnRules(const Tracks& tracks, const LearnSettings& settings, std::uint64_t seed, Progress& progress);

/// `settings` holds the analysis.… and learn.… keys. Throws UsageError for a hold-out that names no trial or leaves
/// none, and Error if the tracks cannot show any rules.
Learning learn(const Recording& recording, const Settings& settings, std::uint64_t seed, Progress& progress);

} // namespace drover
