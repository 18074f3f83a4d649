#pragma once

#include "analysis/compare/classifier.h"
#include "analysis/compare/forecast.h"

namespace drover {

/// One feature's mean over the windows of both sets.
struct MotionMeasure {
    std::string name;
    std::string label;
    std::string unit;
    std::array<double, 2> means{missing, missing};
    double auc = missing; ///< by this alone: over 0.5 if the second set has more of it
    bool reported = false;
};

/// The centres of both herds in one clip, and their dogs.
struct ClipPaths {
    std::string name;
    std::array<std::vector<Vec2>, 2> herd;
    std::array<std::vector<Vec2>, 2> dog;
};

/// Whether a second set of tracks, usually a simulation, moves as the first does. Unlike pooled distributions, this can
/// say no.
struct Realism {
    Units units;
    std::array<std::string, 2> sides; ///< "real" and "simulated", or "first" and "second"
    WindowShape shape;
    std::size_t windows = 0; ///< of the smaller set
    std::vector<MotionMeasure> motion;
    Estimate auc;
    std::string unseenIs; ///< what the classifier was judged on
    Forecast forecast;
    std::vector<ClipPaths> paths;
    std::array<double, 2> followed{1, 1}; ///< the mean share of a herd that is seen throughout a window

    bool tellsApart() const { return auc.interval().low > 0.5 || auc.value > 0.7; }
    /// Only if the interval rules out a classifier that can often tell them apart.
    bool movesAlike() const { return !tellsApart() && auc.interval().high <= 0.7; }
    Range aucInterval() const { return {std::max(auc.interval().low, 0.0), std::min(auc.interval().high, 1.0)}; }
    /// What differs most, each a clause.
    std::vector<std::string> giveaways() const;

    std::string classifierSentence() const;
    std::string forecastSentence() const;
    std::string motionSentence() const;
};

struct RealismInput {
    const Tracks& real;
    const Tracks& simulated;
    double jitter = 0; ///< of the real positions, which the simulated ones are given
    /// Other trials of both, from which alone the classifier learns; or null.
    const Tracks* otherReal = nullptr;
    const Tracks* otherSimulated = nullptr;
};

/// All but the forecast.
Realism realismOf(const RealismInput& input, Progress& progress);

} // namespace drover
