#pragma once

#include "core/base/progress.h"
#include "core/network/perception.h"

#include <functional>

namespace drover {

/// Whose example it is, counted from 0.
struct Owner {
    std::uint32_t individual = 0; ///< one animal in one trial
    std::uint32_t trial = 0;
};

/// What was done in an example, as Mixture takes it.
struct Observed {
    Move move;
    Vec2 stop;
    double error = 0;
};

struct TrainingSet {
    std::size_t count = 0;
    double distinct = 0; ///< how many of them do not overlap in time
    /// Appends the inputs of an example, in one of the ways in which it could be seen. It is called from several
    /// threads.
    std::function<Observed(std::size_t index, Random&, Percepts&)> show;
    std::vector<Owner> owners; ///< of each; empty if the inputs have no LastingTraits
};

/// Maximises the likelihood by AdamW (Loshchilov and Hutter 2019). Each individual and each trial gets two traits that
/// are fitted with the weights, and that the finished network takes as unit normal values. The result does not depend
/// on the thread count.
Perceptron train(const TrainingSet& set, const NetworkShape& shape, std::uint64_t seed, Progress& progress);

/// The mean log loss of the examples that are `shown`, whose forward pass this makes. It leaves `pass` ready for
/// Perceptron::backward.
double logLossOf(const Perceptron& network, const Percepts& percepts, std::span<const Observed> shown,
                 Perceptron::Pass& pass);

/// Draws of what other trials, or with few trials other stretches of time, might have added to the biases of the first
/// hidden layer. Their covariance is the sandwich estimate (Liang and Zeger 1986).
Rows plausibleOffsets(const TrainingSet& set, const Perceptron& network, std::size_t count, std::uint64_t seed);

} // namespace drover
