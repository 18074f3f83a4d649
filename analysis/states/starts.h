#pragma once

#include "analysis/states/states.h"

namespace drover {

/// Whether one animal's start makes others start. An animal starts when it leaves the slowest state. Both estimates are
/// logarithms of a Mantel–Haenszel risk ratio, Σ (a₁ n₀ / n) / Σ (a₀ n₁ / n), for a starts in n chances in each
/// stratum. Those marked 1 come just after one of the animal's three nearest neighbours has started.
struct Starts {
    double window = missing; ///< the time that counts as just after
    Estimate overall;        ///< than at other moments of its trial
    Estimate atOneMoment;    ///< than for the others of its herd at that very moment, whom a common cause reaches too

    static Starts of(const Tracks& tracks, const Selection& selection, const States& states);

    /// By a fifth or more, as errors in the states can give less.
    bool comeTogether() const { return overall.interval().low > 0 && overall.value > std::log(1.2); }
    bool spread() const { return comeTogether() && atOneMoment.interval().low > 0; }
    /// Empty if there was nothing to test.
    std::string sentence(const Units& units) const;
};

} // namespace drover
