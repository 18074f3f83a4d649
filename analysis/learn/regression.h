#pragma once

#include "core/base/statistics.h"
#include "core/world/learned_rule.h"

namespace drover {

/// Whether the terms of one topic help to predict a part of the recording that they were not fitted to.
struct TopicTest {
    Topic topic = Topic::ownMotion;
    Estimate gain; ///< the share by which they lower the squared error; NaN if the recording never shows them

    bool helps() const { return gain.interval().low > 0; }
};

struct RegressedRule {
    std::vector<double> weights; ///< shrunk towards zero as far as that helps to predict
    /// With hardly any shrinkage, which would bias a curve by more than its band.
    std::vector<double> plainWeights;
    std::vector<std::vector<double>> withoutEachUnit; ///< of the plain weights
    std::vector<TopicTest> topics;
    double explained = missing; ///< the share of the recorded variance of the change, in held-out units
    double error = missing;     ///< the mean squared residual along one axis
    double decisions = 0;
};

/// The sums from which ridge least squares follows, kept apart for each unit of the recording. A term is a vector, and
/// has one weight for both axes.
class Regression {
public:
    Regression(const RuleTable& table, std::size_t units);

    /// Different units may be added to from different threads.
    void add(std::size_t unit, std::span<const Vec2> terms, Vec2 change);
    /// Jitter enters both the terms and the change, and so passes for a force. `twice` are the same sums with as much
    /// jitter again, from which those with none are extrapolated (Cook and Stefanski 1994).
    void removeJitter(const Regression& twice);
    /// With the ridge that predicts held-out units best.
    RegressedRule solve() const;

private:
    std::vector<Topic> topics_; ///< of each regressed term
    /// By unit: the upper triangle of the products of the terms, with the change as a last term.
    std::vector<std::vector<double>> products_;
    std::vector<double> counts_;
    double jitterSquares_ = 0; ///< that were taken out of the changes' squares
};

} // namespace drover
