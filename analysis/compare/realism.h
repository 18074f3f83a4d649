#pragma once

#include "analysis/compare/bout_gap.h"
#include "analysis/compare/classifier.h"
#include "analysis/compare/folds.h"
#include "analysis/compare/forecast.h"
#include "analysis/compare/law_gap.h"
#include "analysis/compare/recording_faults.h"

namespace drover {

/// One feature's mean over the windows of both sets.
struct MotionMeasure {
    std::string name;
    std::string label;
    std::string unit;
    std::array<double, 2> means{missing, missing};
    double auc = missing; ///< by this alone: over 0.5 if the second set has more of it
    bool reported = false;
    bool unseen = false; ///< by any fitting
};

/// The centres of both herds in one clip, and their dogs.
struct ClipPaths {
    std::string name;
    std::array<std::vector<Vec2>, 2> herd;
    std::array<std::vector<Vec2>, 2> dog;
};

/// The classifier's try on windows of one length, or on single pictures.
struct ClassifierTest {
    std::string name;        ///< the JSON key
    double duration = 0;     ///< 0 for a picture
    std::size_t windows = 0; ///< of the smaller set
    Auc auc;
};

/// Whether a second set of tracks, usually a simulation, is like the first. This is the one judge: it is the same for a
/// herd that was fitted, one that was typed, and a second file.
struct Realism {
    Units units;
    std::array<std::string, 2> sides;   ///< "real" and "simulated", or "first" and "second"
    double interval = 0;                ///< between the positions of a window
    std::vector<ClassifierTest> tests;  ///< those that there was enough data for, the most telling first
    Auc auc;                            ///< of the most telling, with an interval for the best of them all
    std::vector<MotionMeasure> motion;  ///< of the short windows, or else of the pictures
    std::vector<MotionMeasure> telling; ///< of the most telling test, best first
    std::string unseenIs;               ///< what the classifier was judged on
    std::string imitated;               ///< a sentence on the tracker's faults that a set was given; may be empty
    LawGap law;
    BoutGap bouts;
    Forecast forecast;
    std::vector<ClipPaths> paths;
    std::array<double, 2> followed{1, 1}; ///< the mean share of a herd that is seen throughout a window

    bool tellsApart() const { return auc.interval.low > 0.5; }
    /// Only if the interval rules out a classifier that can often tell them apart.
    bool movesAlike() const { return !tellsApart() && auc.interval.high <= 0.7; }
    /// The score is high, whether or not there is enough data to rule out chance.
    bool seemsUnlike() const { return auc.value > 0.7; }
    /// For any of its reasons.
    bool rejects() const { return tellsApart() || seemsUnlike() || law.differs() || bouts.differs(); }
    /// What differs most, each a clause.
    std::vector<std::string> giveaways() const;
    /// The verdict in a few words that follow the second herd's name, such as "is easily told from the real one".
    std::string finding() const;
    /// The classifier's finding and the laws', with their reasons.
    std::string verdict() const;
    std::string forecastSentence() const;
};

struct RealismInput {
    const Tracks& real;
    const Folds& folds;   ///< of the real tracks
    std::uint32_t judged; ///< how many of them, from the first
    /// One set for all folds; or one for each, which is a simulation of what was fitted without that fold.
    std::span<const Tracks> others;
    /// The real tracks' faults, if the others are to be given them.
    std::optional<RecordingFaults> faults;
};

/// All but the laws and the forecast.
Realism realismOf(const RealismInput& input, Progress& progress);

} // namespace drover
