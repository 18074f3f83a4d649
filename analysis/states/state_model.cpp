#include "analysis/states/state_model.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"

namespace drover {
namespace {

constexpr std::size_t stepsToChooseBy = 12'000;
constexpr std::size_t stepsToFitTo = 30'000;
constexpr std::size_t fewestSteps = 100;
constexpr std::size_t mostStatesChosen = 4;
constexpr double standingShare = 0.05; // of the fastest state's speed

std::vector<double> lengthsIn(std::span<const Walk> walks) {
    std::vector<double> lengths;
    for (const Walk& walk : walks) std::ranges::transform(walk, std::back_inserter(lengths), &WalkStep::length);
    return lengths;
}

/// Of the steps that have a turn, the share that repeat the step before to a hundredth.
double unchangedShareOf(std::span<const Walk> walks) {
    std::vector<double> repeats;
    for (const Walk& walk : walks) {
        for (std::size_t i = 1; i < walk.size(); ++i) {
            const double ratio = walk[i].length / walk[i - 1].length;
            if (!std::isnan(walk[i].turn))
                repeats.push_back(1 + square(ratio) - 2 * ratio * walk[i].turn < 1e-4 ? 1 : 0);
        }
    }
    return repeats.empty() ? 0 : momentsOf(repeats).mean;
}

/// Zero for those that stand.
std::vector<double> truePacesOf(const HiddenMarkov& chain) {
    std::vector<double> paces = valuesOf(
        chain.states(), [&](const HiddenMarkov::State& state) { return state.steps.pace(chain.states()[0].steps); });
    std::ranges::replace_if(paces, [least = standingShare * paces.back()](double pace) { return pace < least; }, 0);
    return paces;
}

/// Held-out steps are always predicted better by more states, as speeds wander within one. So each
/// must also be common, last some steps, and differ from every other: twofold in speed, or plainly in its turns.
/// Two whose steps both turn back are the long and the short steps of one jitter.
bool differPlainly(const HiddenMarkov& chain) {
    const std::vector<HiddenMarkov::State>& states = chain.states();
    const std::vector<double> paces = truePacesOf(chain);
    for (std::size_t k = 0; k < states.size(); ++k) {
        if (states[k].share < 0.02 || states[k].next[k] < 0.6) return false;
        for (std::size_t slower = 0; slower < k; ++slower) {
            const bool bySpeed = paces[k] > 2 * paces[slower] && states[k].meanLength > 1.5 * states[slower].meanLength;
            const bool byTurns = paces[slower] > 0 && std::abs(states[k].meanTurn - states[slower].meanTurn) > 0.4;
            const bool bothShake = std::max(states[k].meanTurn, states[slower].meanTurn) < -0.1;
            if (bothShake || (!bySpeed && !byTurns)) return false;
        }
    }
    return true;
}

/// Fits models to half of some walks, and scores them on the other half.
class StateSearch {
public:
    StateSearch(std::vector<Walk> walks, double jitter)
        : least_(std::max({quantile(lengthsIn(walks), 0.98) / 200, jitter / 10, 1e-12})) {
        for (std::size_t w = 0; w < walks.size(); ++w) halves_[w % 2].push_back(std::move(walks[w]));
    }

    HiddenMarkov bestWith(std::size_t states) const {
        std::vector<HiddenMarkov> tries;
        for (const bool byTurns : {false, true})
            tries.emplace_back(HiddenMarkov::start(halves_[0], states, least_, byTurns)).fitByBaumWelch(halves_[0]);
        return std::ranges::max(tries, {}, [&](const HiddenMarkov& one) {
            return std::pair(differPlainly(one), momentsOf(scoresOf(one)).mean);
        });
    }

    HiddenMarkov best(Progress& progress) const {
        HiddenMarkov chosen = bestWith(1);
        for (std::size_t states = 2; states <= mostStatesChosen; ++states) {
            progress.check();
            HiddenMarkov more = bestWith(states);
            if (!differPlainly(more) || !(pairedDifference(scoresOf(more), scoresOf(chosen)).interval().low > 0)) break;
            chosen = std::move(more);
        }
        return chosen;
    }

private:
    std::vector<double> scoresOf(const HiddenMarkov& chain) const {
        return valuesOf(halves_[1], [&](const Walk& walk) { return chain.logLikelihoodOf(walk); });
    }

    double least_;
    std::array<std::vector<Walk>, 2> halves_;
};

} // namespace

std::int64_t framesOfAStep(const Tracks& tracks, const Selection& selection, double jitter) {
    const Cadence cadence = cadenceOf(tracks);
    const auto least = cadence.stride * std::max<std::int64_t>(1, std::llround(0.1 / cadence.interval));
    std::optional<std::int64_t> beyondJitter;
    for (const std::int64_t times : {1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32}) {
        const std::vector<Walk> walks = walksOf(tracks, selection, times * least, stepsToChooseBy);
        const std::vector<double> lengths = lengthsIn(walks);
        if (lengths.size() < fewestSteps) break;
        if (quantile(lengths, 0.98) < 5.5 * jitter) continue; // jitter alone gives 4
        if (unchangedShareOf(walks) < 0.15) return times * least;
        beyondJitter = beyondJitter.value_or(times * least);
    }
    return beyondJitter.value_or(least);
}

std::optional<StateModel> StateModel::of(const Tracks& tracks, const Selection& selection, double jitter,
                                         std::optional<int> wanted, Progress& progress) {
    if (!tracks.hasIdentities) return std::nullopt;
    const Cadence cadence = cadenceOf(tracks);
    const std::int64_t shortest = framesOfAStep(tracks, selection, jitter);
    // Short steps keep short bouts apart, but longer ones may show a slow state that jitter or interpolation hides.
    constexpr std::array<std::int64_t, 3> factors{1, 2, 5};
    std::array<std::optional<StateModel>, factors.size()> models;
    forEachTask(wanted ? 1 : factors.size(), [&](std::size_t i) {
        const std::int64_t frames = factors[i] * shortest;
        std::vector<Walk> walks = walksOf(tracks, selection, frames, stepsToChooseBy);
        if (walks.size() < 2 || lengthsIn(walks).size() < fewestSteps) return;
        const StateSearch search(std::move(walks), jitter);
        models[i] = {frames, static_cast<double>(frames) / static_cast<double>(cadence.stride) * cadence.interval,
                     wanted ? search.bestWith(static_cast<std::size_t>(*wanted)) : search.best(progress)};
    });
    std::optional<StateModel> model = *std::ranges::max_element(
        models, {}, [](const std::optional<StateModel>& one) { return one ? one->chain.states().size() : 0; });
    if (model) model->chain.fitByBaumWelch(walksOf(tracks, selection, model->frames, stepsToFitTo));
    return model;
}

std::vector<std::string> StateModel::names() const {
    const std::vector<double> paces = truePacesOf(chain);
    std::vector<std::string> names;
    if (paces[0] == 0) names.emplace_back("standing");
    const std::size_t moving = paces.size() - names.size();
    const std::vector<std::vector<std::string>> usual{
        {}, {"moving"}, {"slow", "fast"}, {"slow", "medium", "fast"}, {"slowest", "slow", "fast", "fastest"}};
    for (std::size_t k = 0; k < moving; ++k)
        names.push_back(moving < usual.size() ? usual[moving][k] : "speed " + std::to_string(k + 1));
    if (moving == 2 && paces.back() < 2 * paces[paces.size() - 2]) {
        const bool lastIsStraight = chain.states().back().meanTurn > chain.states()[paces.size() - 2].meanTurn;
        names.back() = lastIsStraight ? "straight" : "winding";
        names[names.size() - 2] = lastIsStraight ? "winding" : "straight";
    }
    return names;
}

} // namespace drover
