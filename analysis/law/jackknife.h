#pragma once

#include "analysis/measure/samples.h"

namespace drover {

/// The parts of a recording that count as independent: its trials if at least 5 have samples, else 10 blocks of time.
struct JackknifeUnits {
    /// A judgement: with fewer, t(0.975, G − 1) is over 3, and the interval says little.
    static constexpr std::size_t fewestTrials = 5;
    /// In a unit. Under an exponential autocorrelation, the means of adjacent units then correlate by about 0.12.
    static constexpr double fewestCorrelationTimes = 5;

    bool areTrials = false;
    std::size_t count = 0;
    std::vector<std::uint32_t> ofFrame; ///< meaningful for frames that have samples
    double shortest = 0;                ///< the duration of the shortest unit
    double duration = 0;                ///< of them all
};

JackknifeUnits jackknifeUnits(const Tracks& tracks, std::span<const Sample> samples);

/// Half the width of the 95 % interval of the delete-a-group jackknife (Efron and Tibshirani 1993, ch. 11): t(0.975, G
/// − 1) √((G − 1) / G × Σ (θᵢ − mean θ)²), where each of the G `estimates` θᵢ leaves one unit out.
double jackknifeMargin(std::span<const double> estimates);

/// Such as "45 s", "3.5 minutes" or "200 frames".
std::string durationInWords(double duration, const std::string& timeUnit);

} // namespace drover
