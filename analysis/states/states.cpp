#include "analysis/states/states.h"

#include "analysis/law/jackknife.h"
#include "analysis/states/even_jitter.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace drover {
namespace {

/// The share and the bout are each a sum, and what that is divided by.
struct StateSums {
    Vec2 share;
    Vec2 bout;
    StepMeans steps;

    StateSums operator+(const StateSums& more) const {
        return {share + more.share, bout + more.bout, steps + more.steps};
    }
};
using SumsOfStates = std::vector<std::vector<StateSums>>; ///< by state, then by unit

Estimate ratioOver(std::span<const StateSums> units, Vec2 StateSums::* part) {
    const Vec2 all = std::accumulate(units.begin(), units.end(), Vec2{},
                                     [&](Vec2 sum, const StateSums& unit) { return sum + unit.*part; });
    const auto ratioOf = [](Vec2 sums) { return sums.y > 1e-6 ? sums.x / sums.y : missing; };
    std::vector<double> without;
    for (const StateSums& unit : units)
        if (unit.share.y > 0) without.push_back(ratioOf(all - unit.*part));
    const bool hasInterval = without.size() > 1 && momentsOf(without).count == without.size();
    return {ratioOf(all), hasInterval ? jackknifeMargin(without) : missing};
}

std::vector<BehaviouralState> statesFrom(const std::vector<std::string>& names, SumsOfStates sums, double stepTime) {
    for (std::size_t unit = 0; unit < sums[0].size(); ++unit)
        for (const std::vector<StateSums>& other : sums)
            for (std::vector<StateSums>& state : sums) state[unit].share.y += other[unit].share.x;
    std::vector<StateSums> wholes(sums.size());
    std::ranges::transform(sums, wholes.begin(),
                           [](const auto& units) { return std::accumulate(units.begin(), units.end(), StateSums()); });
    const StepMeans slowest = std::ranges::min(wholes, {}, [](const StateSums& one) {
                                  return std::fmin(one.steps.pace({}), infinity);
                              }).steps;
    std::vector<BehaviouralState> all;
    for (std::size_t k = 0; k < sums.size(); ++k) {
        const double bouts = std::round(wholes[k].bout.y);
        all.push_back({names[k], ratioOver(sums[k], &StateSums::share), wholes[k].steps.pace(slowest) / stepTime,
                       wholes[k].steps.meanTurn(), bouts > 0 ? ratioOver(sums[k], &StateSums::bout) : Estimate(),
                       bouts});
    }
    return all;
}

/// The chance that the step `i` is in a `state` only on the way from a slower one to a faster, or back. That is no
/// bout: a step in which an animal sets off is as long as one of a middling state.
double passingThrough(std::span<const HiddenMarkov::StatePosterior> posteriors, std::size_t i, std::size_t state) {
    if (i == 0 || !(posteriors[i].chance[state] > 0)) return 0;
    Vec2 before; // from the slower states, and from the faster
    Vec2 after;
    for (std::size_t other = 0; other < HiddenMarkov::mostStates; ++other) {
        if (other == state) continue;
        const auto side = other < state ? &Vec2::x : &Vec2::y;
        before.*side += posteriors[i - 1].onward[other][state];
        after.*side += posteriors[i].onward[state][other];
    }
    return (before.x * after.y + before.y * after.x) / posteriors[i].chance[state];
}

/// Gives the later rows of each step the state of its first, and its end too unless another step begins there.
void fillSteps(States& states, const Tracks& tracks) {
    // Backwards, so that an end that has been filled is not taken for a beginning.
    for (std::size_t start = tracks.frames.size(); start-- > 0;) {
        const Frame& first = tracks.frames[start];
        if (!startsAStep(tracks, first, states.frames)) continue;
        for (std::size_t f = start + 1;
             f < tracks.clips[first.clip].endFrame && tracks.frames[f].number <= first.number + states.frames; ++f) {
            for (std::size_t row = first.begin; row < first.herdEnd; ++row) {
                if (states.ofRow[row] == States::none) continue;
                const auto later = tracks.followRow(first, row, tracks.frames[f]);
                if (later && states.ofRow[*later] == States::none) states.ofRow[*later] = states.ofRow[row];
            }
        }
    }
}

/// With only their rows; the `names` are in the order in which they are met. None if there are too few or too many.
std::optional<States> statesInColumn(const Recording& recording, const Selection& selection,
                                     std::vector<std::string>& names) {
    const Tracks& tracks = recording.tracks;
    if (recording.extras.ofStates.empty() || tracks.extra.empty()) return std::nullopt;
    States states{.ofRow = std::vector(tracks.position.size(), States::none), .areGiven = true};
    std::map<std::string_view, std::ptrdiff_t> spellings; // "Graze" is "graze", and 1.0 is 1
    double given = 0;
    double blank = 0;
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].herdEnd; ++row) {
            const std::string_view name = recording.extras.stateIn(tracks.extra[row]);
            if (!selection.has(f, tracks.position[row])) continue;
            (name.empty() ? blank : given) += 1;
            if (name.empty()) continue;
            const auto [known, isNew] = spellings.try_emplace(name, 0);
            if (isNew)
                known->second =
                    std::ranges::find_if(names,
                                         [&](const std::string& other) {
                                             return lowered(other) == lowered(name) ||
                                                    (parseNumber(name) && parseNumber(name) == parseNumber(other));
                                         }) -
                    names.begin();
            states.ofRow[row] = static_cast<std::uint8_t>(known->second);
            if (states.ofRow[row] == names.size()) names.emplace_back(name);
            if (names.size() > States::mostGiven) return std::nullopt;
        }
    }
    if (blank > 0.05 * (given + blank))
        states.remark = fmt::format(" That leaves out the {:.0f} % of the observations that have none.",
                                    100 * blank / (given + blank));
    return names.size() > 1 ? std::optional(std::move(states)) : std::nullopt;
}

States measured(States states, const std::vector<std::string>& names, const Tracks& tracks, const Selection& selection,
                double jitter) {
    const std::vector<std::uint32_t> unitOf = unitsOfFrames(tracks, selection);
    const Cadence cadence = cadenceOf(tracks);
    SumsOfStates sums(names.size(), std::vector<StateSums>(std::ranges::max(unitOf) + 1));
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        const Frame& frame = tracks.frames[f];
        const Frame* next = f + 1 < tracks.clips[frame.clip].endFrame ? &tracks.frames[f + 1] : nullptr;
        for (std::size_t row = frame.begin; row < frame.herdEnd; ++row) {
            if (states.ofRow[row] == States::none) continue;
            StateSums& own = sums[states.ofRow[row]][unitOf[f]];
            ++own.share.x;
            if (const auto later = next != nullptr ? tracks.followRow(frame, row, *next) : std::nullopt;
                later && states.ofRow[*later] != States::none)
                own.bout += {next->time - frame.time, states.ofRow[*later] != states.ofRow[row] ? 1.0 : 0.0};
        }
    }
    states.frames = framesOfAStep(tracks, selection, 4 * jitter); // no bout is lost by long steps here
    states.stepTime = static_cast<double>(states.frames) / static_cast<double>(cadence.stride) * cadence.interval;
    for (const Walk& walk : walksOf(tracks, selection, states.frames))
        for (std::size_t i = 0; i + 1 < walk.size(); ++i)
            if (const std::uint8_t state = states.ofRow[walk[i].row];
                state != States::none && state == states.ofRow[walk[i + 1].row])
                sums[state][unitOf[walk[i].frame]].steps.add(walk[i], 1);
    const std::vector<BehaviouralState> met = statesFrom(names, std::move(sums), states.stepTime);
    states.all = met;
    std::ranges::sort(states.all, {}, [](const BehaviouralState& one) {
        return std::pair(std::fmin(one.meanSpeed, infinity), one.name);
    });
    const std::vector<double> places = valuesOf(met, [&](const BehaviouralState& one) {
        return static_cast<double>(std::ranges::find(states.all, one.name, &BehaviouralState::name) -
                                   states.all.begin());
    });
    for (std::uint8_t& state : states.ofRow)
        state = state == States::none ? state : static_cast<std::uint8_t>(places[state]);
    return states;
}

std::string findingOf(const States& states, const Units& units) {
    const std::vector<BehaviouralState>& all = states.all;
    if (all.empty())
        return "No states were found, as that needs animals with ids that are followed for 100 steps or more.";
    if (all.size() == 1)
        return fmt::format("The steps and turns show only one state: {}.",
                           all[0].name != "standing"
                               ? fmt::format("moving, at {} {}", rounded(all[0].meanSpeed, 2), units.speedLabel())
                               : "standing");
    std::vector<std::string> parts;
    for (const BehaviouralState& state : all) {
        std::string& part = parts.emplace_back(fmt::format("{} for {:.0f} % of the time",
                                                           states.areGiven ? inQuotes(state.name) : state.name,
                                                           100 * state.share.value));
        if (state.meanSpeed > 0 && state.name != "standing")
            part += fmt::format(", at {} {}", rounded(state.meanSpeed, 2), units.speedLabel());
        if (state.meanBout.value > 0) part += ", in bouts of " + durationInWords(state.meanBout.value, units.time);
    }
    return fmt::format("{} {} states: {}.", states.areGiven ? "The file gives" : "The steps and turns show", all.size(),
                       joined(parts, "; "));
}

} // namespace

std::vector<std::uint32_t> unitsOfFrames(const Tracks& tracks, const Selection& selection) {
    std::vector<std::uint32_t> units;
    std::set<std::uint32_t> trials;
    std::size_t selected = 0;
    for (const Frame& frame : tracks.frames) {
        if (selection.hasFrame(units.size())) {
            trials.insert(tracks.clips[frame.clip].trial);
            ++selected;
        }
        units.push_back(tracks.clips[frame.clip].trial);
    }
    for (std::size_t f = 0, rank = 0; f < units.size() && trials.size() < JackknifeUnits::fewestTrials; ++f)
        units[f] = selection.hasFrame(f) ? static_cast<std::uint32_t>(10 * rank++ / selected) : 0;
    return units;
}

States States::under(const StateModel& model, const Tracks& tracks, const Selection& selection) {
    const Cadence cadence = cadenceOf(tracks);
    States states{.ofRow = std::vector(tracks.position.size(), none),
                  .frames = cadence.stride * std::max<std::int64_t>(1, std::llround(model.stepTime / cadence.interval)),
                  .stepTime = model.stepTime};
    const std::vector<Walk> walks = walksOf(tracks, selection, states.frames);
    if (walks.empty()) return states;
    const std::vector<std::uint32_t> unitOf = unitsOfFrames(tracks, selection);
    const std::size_t count = model.chain.states().size();
    // The chances, and not the likeliest states, are summed, as the latter pass over short bouts.
    constexpr std::size_t parts = 8;
    std::vector<SumsOfStates> sums(parts, SumsOfStates(count, std::vector<StateSums>(std::ranges::max(unitOf) + 1)));
    forEachTask(parts, [&](std::size_t part) {
        std::vector<HiddenMarkov::StatePosterior> posteriors;
        for (std::size_t w = part; w < walks.size(); w += parts) {
            model.chain.logLikelihoodOf(walks[w], &posteriors);
            for (std::size_t i = 0; i < posteriors.size(); ++i) {
                const auto& [chance, onward] = posteriors[i];
                states.ofRow[walks[w][i].row] =
                    static_cast<std::uint8_t>(std::ranges::max_element(chance) - chance.begin());
                for (std::size_t k = 0; k < count; ++k) {
                    StateSums& own = sums[part][k][unitOf[walks[w][i].frame]];
                    own.share.x += chance[k];
                    own.steps.add(walks[w][i], chance[k]);
                    if (i + 1 < posteriors.size())
                        own.bout +=
                            {chance[k] * model.stepTime, chance[k] - onward[k][k] - passingThrough(posteriors, i, k)};
                }
            }
        }
    });
    for (const SumsOfStates& more : std::span(sums).subspan(1))
        for (std::size_t k = 0; k < count; ++k)
            std::ranges::transform(sums[0][k], more[k], sums[0][k].begin(), std::plus());
    states.all = statesFrom(model.names(), std::move(sums[0]), model.stepTime);
    fillSteps(states, tracks);
    return states;
}

States States::of(const Recording& recording, const Selection& selection, double jitter, std::optional<int> wanted,
                  Progress& progress) {
    std::vector<std::string> names;
    if (std::optional<States> given = wanted ? std::nullopt : statesInColumn(recording, selection, names))
        return measured(std::move(*given), names, recording.tracks, selection, jitter);
    const std::optional<EvenJitter> even =
        recording.tracks.hasIdentities ? EvenJitter::of(recording.tracks) : std::nullopt;
    const Tracks& tracks = even ? even->tracks : recording.tracks;
    const std::optional<StateModel> model =
        StateModel::of(tracks, selection, even ? even->jitter : jitter, wanted, progress);
    States states = model ? under(*model, tracks, selection) : States();
    if (!names.empty())
        states.remark = fmt::format(" The file's column of states was not used, as it has {}.",
                                    names.size() == 1 ? "only one value" : fmt::format("over {} values", mostGiven));
    if (even && model)
        states.remark +=
            " Some animals' positions shake far more than others', so all were judged as if they shook as much.";
    return states;
}

std::string States::sentence(const Units& units) const {
    return findingOf(*this, units) + remark;
}

} // namespace drover
