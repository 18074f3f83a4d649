#pragma once

#include "analysis/law/fit.h"
#include "analysis/run/like.h"

namespace drover {

/// The law that a simulation's tracks show.
struct Reading {
    Fit fit;
    std::array<double, 2> anchors{}; ///< the 10th and 90th percentiles of the samples' density

    /// The points, fitted in the form of `target`.
    SpreadCurve curveLike(const SpreadCurve& target) const;
    /// Degrees by which the fit lies above `target` at each anchor.
    std::array<double, 2> excessOver(const SpreadCurve& target) const;
    double largestGapTo(const SpreadCurve& target) const;
};

/// Runs a scenario briefly and measures it with the estimator of its law.
class Probe {
public:
    /// `like` may be null, and must outlive this. `estimator` serves for a law that does not carry its own.
    Probe(const Scenario& scenario, const LikeData* like, const Estimator& estimator);

    /// None if the tracks give no law.
    std::optional<Reading> read(const Tracks& tracks, Progress& progress) const;
    std::optional<Reading> runAndRead(const Scenario& scenario, Progress& progress) const;

    const Estimator& estimator() const { return estimator_; }
    /// Empty unless the runs are like a recording.
    std::string fingerprint() const { return like_ != nullptr ? like_->fingerprint() : ""; }

private:
    Tracks shortRuns(Scenario scenario, Progress& progress) const;

    const LikeData* like_;
    Estimator estimator_;
};

} // namespace drover
