#pragma once

#include "analysis/learn/herd_terms.h"

namespace drover {

/// A point of a curve, or a cell of a map.
struct ResponsePoint {
    Vec2 at;            ///< y is NaN on a curve
    Estimate value;     ///< with a band from leaving out units
    double samples = 0; ///< the decisions behind it
    Estimate beyond;    ///< what is left of a response to neighbours when that to strangers is taken from it
};

/// How animals respond to something, in the recording's units.
struct RuleResponse {
    std::string name;
    std::string title;
    std::string series; ///< tells apart the curves of one name
    std::string xLabel;
    std::string valueLabel;
    double cell = 0; ///< of a map; 0 for a curve
    std::vector<ResponsePoint> points;
};

/// What the recording shows by itself: how much data lies behind each part of a curve, and the mean turning and
/// acceleration against the place of the nearest neighbour and of the dog.
class ResponseSums {
public:
    /// The dog's rule needs only its scales. Both must outlive this.
    ResponseSums(const HerdRegressors& herd, const LearnedRule& dog, std::size_t units);

    /// Different units may be added to from different threads.
    void add(std::size_t unit, const Decision<Circumstances>& decision);
    void add(std::size_t unit, const Decision<DogSituation>& decision);
    /// As Regression::removeJitter.
    void removeJitter(const ResponseSums& twice);

    /// The `herd` has weights with the neighbours' curves, and then with the strangers'.
    std::vector<RuleResponse> responses(const std::array<Weights, 2>& herd, const std::optional<Weights>& dog,
                                        const Units& units) const;

private:
    static constexpr std::size_t side = 12;
    static constexpr std::array dogSpeeds{0.0, 1.0, 2.0, 3.0};    ///< in usual speeds
    static constexpr std::array dogAngles{0.0, 30.0, 60.0, 90.0}; ///< degrees

    struct Cell {
        double count = 0;
        Vec2 sum; ///< of the acceleration along the path, and of the turning rate
    };

    struct Sums {
        std::array<double, HerdRegressors::attractionKnots.size()> attraction{};
        std::array<double, HerdRegressors::alignmentKnots.size()> alignment{};
        std::array<double, 5> dogDistance{};
        std::array<double, 4> dogSpeed{};
        std::array<double, 5> approach{};
        std::array<double, 4> dogAngle{};
        std::array<std::array<Cell, side * side>, 2> maps{}; ///< of the neighbour, then of the dog
    };

    double cellOf(bool ofDog) const { return (ofDog ? herd_.scales().dogDistance : herd_.scales().spacing) / 3; }
    RuleResponse mapOf(bool ofDog, bool ofTurning, const Units& units) const;
    std::vector<RuleResponse> neighbourCurves(const std::array<Weights, 2>& fits, const Units& units) const;
    std::vector<RuleResponse> curvesByDog(const Weights& fit, const Units& units) const;
    std::vector<RuleResponse> dogCurves(const Weights& fit, const Units& units) const;

    template <std::size_t Count>
    double samplesAt(std::array<double, Count> Sums::* counts, std::size_t knot) const {
        double total = 0;
        for (const Sums& unit : units_) total += (unit.*counts)[knot];
        return std::round(total);
    }

    const HerdRegressors& herd_;
    const LearnedRule& dog_;
    std::vector<Sums> units_;
};

} // namespace drover
