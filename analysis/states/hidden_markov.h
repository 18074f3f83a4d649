#pragma once

#include "analysis/states/steps.h"

#include <array>

namespace drover {

/// A hidden Markov model of steps and turns (Langrock et al. 2012). In each state, the lengths of steps have a gamma
/// distribution, and the turns a von Mises one about straight on or about straight back.
class HiddenMarkov {
public:
    static constexpr std::size_t mostStates = 6;
    using ByState = std::array<double, mostStates>;

    struct State {
        StepMeans steps;
        double meanLength = 1;
        double shape = 1;
        double meanTurn = 0; ///< the mean cosine
        double share = 0;
        ByState next{}; ///< the chance of each state at the next step
    };

    /// The posterior probabilities of the states at one step, given its whole walk: Rabiner's γ and ξ.
    struct StatePosterior {
        ByState chance{};
        std::array<ByState, mostStates> onward{}; ///< of that state here and of each at the next step; zero at the last
    };

    /// Starting values, from states that part the steps by their lengths, or `byTurns`. A step counts as no shorter
    /// than the `least`, so that standing still has a finite likelihood.
    static HiddenMarkov start(std::span<const Walk> walks, std::size_t states, double least, bool byTurns);
    /// Maximises the likelihood by the Baum–Welch (EM) algorithm (Rabiner 1989).
    void fitByBaumWelch(std::span<const Walk> walks);

    /// The slowest first.
    const std::vector<State>& states() const { return states_; }
    /// The log likelihood by the scaled forward algorithm, less terms that are the same for all models. If there are
    /// `posteriors`, the backward pass replaces them with one for each step.
    double logLikelihoodOf(const Walk& walk, std::vector<StatePosterior>* posteriors = nullptr) const;

private:
    struct Sums;

    void maximisationStep(const std::vector<Sums>& sums);
    void backwardPass(std::span<const ByState> forward, std::span<const ByState> emitted,
                      std::vector<StatePosterior>& posteriors) const;
    double lengthOf(const WalkStep& step) const { return std::max<double>(step.length, least_); }

    double least_ = 0;
    std::vector<State> states_;
    std::vector<std::array<double, 4>> terms_; ///< by state: the constants of a step's and a turn's log density
};

} // namespace drover
