#pragma once

#include "analysis/measure/samples.h"

namespace drover {

/// The parts of a recording that count as independent: its trials if at least 5 have samples, else 10 blocks of time.
struct JackknifeUnits {
    bool areTrials = false;
    std::size_t count = 0;
    std::vector<std::uint32_t> ofFrame; ///< meaningful for frames that have samples
    double shortest = 0;                ///< the duration of the shortest unit
};

JackknifeUnits jackknifeUnits(const Tracks& tracks, std::span<const Sample> samples);

/// Half the width of the 95 % interval, from the estimates that each leave one unit out.
double jackknifeMargin(std::span<const double> estimates);

} // namespace drover
