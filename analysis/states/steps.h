#pragma once

#include "analysis/measure/selection.h"

namespace drover {

/// An animal's way from one frame to another that is some frames later.
struct WalkStep {
    std::uint32_t frame = 0; ///< the index of the first
    std::uint32_t row = 0;
    float length = 0;
    float turn = 0;   ///< the cosine of the angle with the step before; NaN if there is none
    float jitter = 0; ///< what it says of the variance of the positions' errors; NaN without two steps before it
};

/// The means of some steps, each with a weight.
struct StepMeans {
    Vec2 length; ///< each a sum, and that of the weights
    Vec2 turn;
    Vec2 jitter;

    void add(const WalkStep& step, double weight);
    StepMeans operator+(const StepMeans& more) const {
        return {length + more.length, turn + more.turn, jitter + more.jitter};
    }

    double meanTurn() const { return turn.x / turn.y; }
    /// The mean length without the jitter, which shows best in the steps of the `slowest` state.
    double pace(const StepMeans& slowest) const;
};

/// One animal's steps, end to end.
using Walk = std::vector<WalkStep>;

/// Whether the steps of so many `frames` start at this one. Those of all animals start together.
bool startsAStep(const Tracks& tracks, const Frame& frame, std::int64_t frames);

/// The herd's steps of so many `frames`, in frame numbers. If there are over `most`, stretches of them from all over.
std::vector<Walk> walksOf(const Tracks& tracks, const Selection& selection, std::int64_t frames,
                          std::size_t most = SIZE_MAX);

} // namespace drover
