#include "analysis/states/hidden_markov.h"

#include "core/base/statistics.h"

#include <boost/math/special_functions/bessel.hpp>

#include <algorithm>
#include <numeric>

namespace drover {

struct HiddenMarkov::Sums {
    double steps = 0;
    double lengths = 0;
    double logLengths = 0;
    StepMeans means;
    ByState onward{};

    void add(double weight, double length, double logLength, const WalkStep& step) {
        steps += weight;
        lengths += weight * length;
        logLengths += weight * logLength;
        means.add(step, weight);
    }
};

HiddenMarkov HiddenMarkov::start(std::span<const Walk> walks, std::size_t states, double least, bool byTurns) {
    HiddenMarkov model;
    model.least_ = least;
    std::vector<WalkStep> steps;
    std::vector<double> marks; // means over five steps, which part the states better than single ones
    for (const Walk& walk : walks) {
        steps.insert(steps.end(), walk.begin(), walk.end());
        const std::vector<double> own = valuesOf(walk, [&](const WalkStep& step) {
            return byTurns ? std::fmax(step.turn, -1) : std::log(model.lengthOf(step));
        });
        for (std::size_t i = 0; i < own.size(); ++i)
            marks.push_back(
                momentsOf(std::span(own).first(std::min(i + 3, own.size())).subspan(std::max<std::size_t>(i, 2) - 2))
                    .mean);
    }
    // Even parts of the range serve for a state that is rare, and even counts for states that overlap.
    const Range range{quantile(marks, 0.02), quantile(marks, 0.98)};
    std::vector<double> bounds;
    for (std::size_t k = 1; k < states; ++k) {
        const double part = static_cast<double>(k) / static_cast<double>(states);
        bounds.push_back(byTurns ? quantile(marks, part) : range.low + part * range.size());
    }
    std::vector<Sums> sums(states);
    for (std::size_t i = 0; i < steps.size(); ++i)
        sums[std::ranges::lower_bound(bounds, marks[i]) - bounds.begin()].add(
            1, model.lengthOf(steps[i]), std::log(model.lengthOf(steps[i])), steps[i]);
    for (std::size_t k = 0; k < states; ++k) {
        sums[k].onward.fill(1);
        sums[k].onward[k] = 20 * static_cast<double>(states);
    }
    model.maximisationStep(sums);
    return model;
}

void HiddenMarkov::maximisationStep(const std::vector<Sums>& sums) {
    constexpr double mostShape = 100;
    constexpr double straightest = 0.999;
    constexpr double few = 1e-6; // keeps a state that has lost its steps from dividing by zero
    const auto meanOf = [&](std::size_t k) { return (sums[k].lengths + few * least_) / (sums[k].steps + few); };
    std::vector<std::size_t> order(sums.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, meanOf);
    const double all = momentsOf(valuesOf(sums, &Sums::steps)).mean * static_cast<double>(sums.size());
    states_.clear();
    terms_.clear();
    for (const std::size_t k : order) {
        const Sums& own = sums[k];
        // The shape is Minka's (2002) approximation, and the concentration that of Banerjee et al. (2005).
        const double gap = std::max(std::log(meanOf(k)) - own.logLengths / (own.steps + few), 0.5 / mostShape);
        State& state = states_.emplace_back(
            State{own.means, meanOf(k), (3 - gap + std::sqrt(square(gap - 3) + 24 * gap)) / (12 * gap),
                  std::clamp(own.means.turn.x / (own.means.turn.y + few), -straightest, straightest),
                  (own.steps + few) / all});
        for (std::size_t to = 0; to < order.size(); ++to) state.next[to] = own.onward[order[to]] + few;
        const double onward = std::accumulate(state.next.begin(), state.next.end(), 0.0);
        for (double& chance : state.next) chance /= onward;
        const double rate = state.shape / state.meanLength;
        const double concentration = state.meanTurn * (2 - square(state.meanTurn)) / (1 - square(state.meanTurn));
        // The standard library's Bessel function calls lgamma, which writes a global and so races between threads.
        terms_.push_back({state.shape * std::log(rate) - std::log(std::tgamma(state.shape)), rate, concentration,
                          std::log(boost::math::cyl_bessel_i(0, std::abs(concentration)))});
    }
}

void HiddenMarkov::fitByBaumWelch(std::span<const Walk> walks) {
    constexpr int mostRounds = 60;
    constexpr double leastRise = 2e-4; // of the log likelihood, for each step
    std::vector<StatePosterior> posteriors;
    double last = -infinity;
    for (int round = 0; round < mostRounds; ++round) {
        std::vector<Sums> sums(states_.size());
        double likelihood = 0;
        double steps = 0;
        for (const Walk& walk : walks) {
            likelihood += logLikelihoodOf(walk, &posteriors);
            for (std::size_t i = 0; i < walk.size(); ++i, ++steps) {
                const double logLength = std::log(lengthOf(walk[i]));
                for (std::size_t k = 0; k < sums.size(); ++k) {
                    sums[k].add(posteriors[i].chance[k], lengthOf(walk[i]), logLength, walk[i]);
                    std::ranges::transform(sums[k].onward, posteriors[i].onward[k], sums[k].onward.begin(),
                                           std::plus());
                }
            }
        }
        maximisationStep(sums);
        if (!(likelihood - last > leastRise * steps)) return;
        last = likelihood;
    }
}

double HiddenMarkov::logLikelihoodOf(const Walk& walk, std::vector<StatePosterior>* posteriors) const {
    constexpr double leastLogDensity =
        -30; // a step that no state expects, such as a jump of the tracker, counts only so much
    const std::size_t count = states_.size();
    std::vector<ByState> emitted(walk.size());
    std::vector<ByState> forward(walk.size());
    double likelihood = 0;
    for (std::size_t i = 0; i < walk.size(); ++i) {
        const double length = lengthOf(walk[i]);
        const double logLength = std::log(length);
        double most = -infinity;
        for (std::size_t k = 0; k < count; ++k) {
            const auto& [constant, rate, concentration, ofTurns] = terms_[k];
            emitted[i][k] = constant + states_[k].shape * logLength - rate * length +
                            (std::isnan(walk[i].turn) ? 0 : concentration * walk[i].turn - ofTurns);
            most = std::max(most, emitted[i][k]);
        }
        double total = 0;
        for (std::size_t k = 0; k < count; ++k) {
            double before = i == 0 ? states_[k].share : 0;
            for (std::size_t from = 0; from < count && i > 0; ++from)
                before += forward[i - 1][from] * states_[from].next[k];
            emitted[i][k] = std::exp(std::max(emitted[i][k] - most, leastLogDensity));
            total += forward[i][k] = before * emitted[i][k];
        }
        for (std::size_t k = 0; k < count; ++k) {
            forward[i][k] /= total;
            emitted[i][k] /= total;
        }
        likelihood += std::max(most, leastLogDensity) + std::log(total);
    }
    if (posteriors != nullptr) backwardPass(forward, emitted, *posteriors);
    return likelihood;
}

void HiddenMarkov::backwardPass(std::span<const ByState> forward, std::span<const ByState> emitted,
                                std::vector<StatePosterior>& posteriors) const {
    posteriors.assign(forward.size(), {});
    if (forward.empty()) return;
    posteriors.back().chance = forward.back();
    ByState backward;
    backward.fill(1);
    for (std::size_t i = forward.size() - 1; i-- > 0;) {
        ByState earlier{};
        for (std::size_t k = 0; k < states_.size(); ++k) {
            for (std::size_t to = 0; to < states_.size(); ++to) {
                const double way = states_[k].next[to] * emitted[i + 1][to] * backward[to];
                earlier[k] += way;
                posteriors[i].onward[k][to] = forward[i][k] * way;
            }
            posteriors[i].chance[k] = forward[i][k] * earlier[k];
        }
        backward = earlier;
    }
}

} // namespace drover
