#pragma once

#include "analysis/compare/realism.h"
#include "analysis/evidence/target.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace drover {

/// What a method makes of some tracks.
struct Fitted {
    Scenario scenario; ///< an ordinary one, with the user's own field, dogs and goal
    Warnings warnings;
    std::string details;                       ///< what only its own method can describe, as `encoded` gives it
    std::map<std::string, std::string> chosen; ///< the values that it chose for settings that were not given, in words
    bool interrupted = false;
};

/// A herd that was judged, on fresh seeds.
struct Contender {
    std::string name;
    std::string method;
    std::optional<Scenario> scenario; ///< none for one that lost before it was fitted to everything
    Score fitted;                     ///< of that scenario
    Score heldOut;                    ///< the mean over the folds; empty if nothing could be held out
    Auc auc;

    const Score& judged() const { return heldOut.replicates.empty() ? fitted : heldOut; }
    double distance() const { return std::fmin(judged().of("five_measure").value, infinity); }
};

struct PassedOver {
    std::string method;
    std::string why; ///< sentences
};

/// What was fitted to, and what was judged on.
struct Split {
    std::vector<std::string> fittedTrials;
    std::vector<std::string> namedTrials; ///< that the user held out
    std::string judgedOn;                 ///< as part of a sentence
    double yardstick = missing;           ///< the five-measure distance between parts of the recording
    std::string yardstickIs;
};

/// The herd that `fit` keeps, and why.
struct FittedHerd {
    std::string method;
    Fitted fitted;
    Split split;
    std::vector<Contender> ranking; ///< the one that is kept first; empty if nothing was judged
    std::vector<PassedOver> passedOver;
    std::vector<Contender> noises; ///< constant noise, the direct law and the matched law; none without a law
    std::optional<Realism> realism;
    std::array<std::vector<FitPoint>, 2> lawPoints; ///< of the recording, and the mean of the simulations
    Warnings warnings;

    /// Which method was kept, and why.
    std::string choiceSentence() const;
    std::string distanceSentence() const;
    /// The answer to "does the law help?".
    std::string lawSentence() const;
};

} // namespace drover
