#pragma once

#include "core/sim/simulation.h"

namespace drover {

/// Why a run did not reach its goal.
enum class Failure : std::uint8_t { none, split, stuck, outOfTime };

/// For a table: "split", "stuck at a fence" or "out of time"; empty for none.
std::string_view nameOf(Failure failure);
/// For the middle of a sentence, such as "the animals split up".
std::string_view inWords(Failure failure);

/// The share of the herd that is in its largest group. Animals within four personal spaces, with no fence between them,
/// are in one group.
double largestGroupOf(const Simulation& simulation);

/// Looks at a run now and then, to say from its last quarter why it failed.
class FailureWatch {
public:
    explicit FailureWatch(std::int64_t mostSteps) : mostSteps_(mostSteps) {}

    std::int64_t mostSteps() const { return mostSteps_; }
    /// To be called after every step.
    void observe(const Simulation& simulation);
    /// For a run that has used its steps without reaching its goal, by the rules of docs/models.md.
    Failure cause() const;

private:
    std::int64_t mostSteps_;
    int looks_ = 0;
    int split_ = 0;
    int atAFence_ = 0;
    double firstDistance_ = 0; ///< the least to the goal before the last quarter; 0 until the first look
    double lastGain_ = 0;      ///< the most on that since, in the herd's radii
};

} // namespace drover
