#pragma once

#include "analysis/learn/rules.h"
#include "core/base/error.h"

namespace drover {

/// The rules of a recording.
struct Learning {
    Scenario scenario;
    RuleFindings found;
    std::size_t adjustingRuns = 0;
    Warnings warnings;

    std::string intervalSentence() const;
    /// Which terms improve held-out prediction, and which the data cannot support.
    std::string termsSentence(bool ofDog) const;
    std::string densitySentence() const;
};

/// As part of a sentence, such as "alignment with neighbours".
std::string nameOf(Topic topic, bool ofDog);

/// The regression and its adjustment. `jitter` is the tracker's. Throws Error if the tracks cannot show any rules.
Learning learnRules(const Tracks& recorded, double jitter, const LearnSettings& settings, std::uint64_t seed,
                    Progress& progress);

} // namespace drover
