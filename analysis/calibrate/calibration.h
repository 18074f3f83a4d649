#pragma once

#include "analysis/calibrate/body_size.h"
#include "analysis/calibrate/model_fit.h"
#include "analysis/compare/realism.h"

namespace drover {

/// A scenario, judged on fresh seeds.
struct Contender {
    std::string name;
    Scenario scenario; ///< an ordinary one, with the user's own field, dogs and goal
    Score fitted;
    std::optional<Score> heldOut;

    /// On the held-out trials, if there are any.
    const Score& judged() const { return heldOut ? *heldOut : fitted; }
};

struct Calibration {
    std::vector<std::string> fittedTrials;
    std::vector<std::string> heldOutTrials;
    ModelFit fit;
    Contender result;
    std::vector<Contender> noises;  ///< constant noise, the direct law and the matched law; none without a law
    std::vector<Contender> ranking; ///< the result and its rivals, best first
    double yardstick = missing;     ///< the five-measure distance between parts of the recording
    std::string yardstickIs;
    Warnings warnings;
    Realism realism; ///< on the held-out trials, if there are any
    bool dogIsLearned = false;
    BodySource bodies = BodySource::none;

    std::string fitSentence() const;
    std::string pinnedSentence() const;
    std::string bodySentence() const;
    /// The answer to "does the law help?".
    std::string lawSentence() const;
    std::string rankingSentence() const;
};

/// `settings` holds the analysis.… and calibrate.… keys. Throws UsageError for a hold-out that names no trial or leaves
/// none, and Error for too little data.
Calibration calibrate(const Recording& recording, const Scenario& given, const Settings& settings, Progress& progress,
                      const SearchWatcher& watch = {});

} // namespace drover
