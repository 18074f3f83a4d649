#include "analysis/states/states.h"

#include "analysis/law/jackknife.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <numeric>
#include <set>

namespace drover {
namespace {

/// Each is a sum and what it is divided by.
struct StateSums {
    Vec2 share;
    Vec2 bout;
    Vec2 length;
    Vec2 turn;

    void addStep(const WalkStep& step, double weight) {
        length += weight * Vec2{step.length, 1};
        if (!std::isnan(step.turn)) turn += weight * Vec2{step.turn, 1};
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

std::vector<BehaviouralState> statesFrom(const std::vector<std::string>& names, SumsOfStates sums, double stepTime,
                                         double jitter) {
    for (std::size_t unit = 0; unit < sums[0].size(); ++unit)
        for (const std::vector<StateSums>& other : sums)
            for (std::vector<StateSums>& state : sums) state[unit].share.y += other[unit].share.x;
    std::vector<BehaviouralState> all;
    for (const std::vector<StateSums>& own : sums) {
        const double turn = ratioOver(own, &StateSums::turn).value;
        const double length = ratioOver(own, &StateSums::length).value;
        const double bouts = std::round(std::accumulate(
            own.begin(), own.end(), 0.0, [](double sum, const StateSums& unit) { return sum + unit.bout.y; }));
        all.push_back({names[all.size()], ratioOver(own, &StateSums::share),
                       std::isnan(length) ? missing : lengthWithoutJitter(length, turn, jitter) / stepTime, turn,
                       bouts > 0 ? ratioOver(own, &StateSums::bout) : Estimate(), bouts});
    }
    return all;
}

/// Gives the rows between the ends of each step the state of its first.
void fillSteps(States& states, const Tracks& tracks, std::span<const Walk> walks) {
    parallelFor(walks.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (const Walk& walk : walks.subspan(begin, end - begin)) {
            for (const WalkStep& step : walk) {
                const Frame& first = tracks.frames[step.frame];
                const std::int64_t last = first.number + states.frames - (&step == &walk.back() ? 0 : 1);
                for (std::size_t f = step.frame + 1;
                     f < tracks.clips[first.clip].endFrame && tracks.frames[f].number <= last; ++f)
                    if (const auto row = tracks.followRow(first, step.row, tracks.frames[f]))
                        states.ofRow[*row] = states.ofRow[step.row];
            }
        }
    });
}

/// With only their rows; the `names` are in the order in which they are met. None if there are too few or too many.
std::optional<States> statesInColumn(const Recording& recording, const Selection& selection,
                                     std::vector<std::string>& names) {
    const Tracks& tracks = recording.tracks;
    if (recording.extras.ofStates.empty() || tracks.extra.empty()) return std::nullopt;
    States states{.ofRow = std::vector(tracks.position.size(), States::none), .areGiven = true};
    for (std::size_t f = 0; f < tracks.frames.size(); ++f) {
        for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].herdEnd; ++row) {
            const std::string_view name = recording.extras.stateIn(tracks.extra[row]);
            if (name.empty() || !selection.has(f, tracks.position[row])) continue;
            states.ofRow[row] = static_cast<std::uint8_t>(std::ranges::find(names, name) - names.begin());
            if (states.ofRow[row] == names.size()) names.emplace_back(name);
            if (names.size() > States::mostGiven) return std::nullopt;
        }
    }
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
    states.frames = framesBeyondJitter(tracks, selection, jitter);
    states.stepTime = static_cast<double>(states.frames) / static_cast<double>(cadence.stride) * cadence.interval;
    for (const Walk& walk : walksOf(tracks, selection, states.frames))
        for (std::size_t i = 0; i + 1 < walk.size(); ++i)
            if (const std::uint8_t state = states.ofRow[walk[i].row];
                state != States::none && state == states.ofRow[walk[i + 1].row])
                sums[state][unitOf[walk[i].frame]].addStep(walk[i], 1);
    const std::vector<BehaviouralState> met = statesFrom(names, std::move(sums), states.stepTime, jitter);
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
        std::vector<HiddenMarkov::Belief> beliefs;
        for (std::size_t w = part; w < walks.size(); w += parts) {
            model.chain.follow(walks[w], &beliefs);
            for (std::size_t i = 0; i < beliefs.size(); ++i) {
                const auto& [chance, onward] = beliefs[i];
                states.ofRow[walks[w][i].row] =
                    static_cast<std::uint8_t>(std::ranges::max_element(chance) - chance.begin());
                for (std::size_t k = 0; k < count; ++k) {
                    StateSums& own = sums[part][k][unitOf[walks[w][i].frame]];
                    own.share.x += chance[k];
                    own.addStep(walks[w][i], chance[k]);
                    if (i + 1 < beliefs.size()) own.bout += {chance[k] * model.stepTime, chance[k] - onward[k][k]};
                }
            }
        }
    });
    for (const SumsOfStates& more : std::span(sums).subspan(1))
        for (std::size_t k = 0; k < count; ++k)
            std::ranges::transform(sums[0][k], more[k], sums[0][k].begin(), [](const StateSums& a, const StateSums& b) {
                return StateSums{a.share + b.share, a.bout + b.bout, a.length + b.length, a.turn + b.turn};
            });
    states.all = statesFrom(model.names(), std::move(sums[0]), model.stepTime, model.jitter);
    fillSteps(states, tracks, walks);
    return states;
}

States States::of(const Recording& recording, const Selection& selection, double jitter, std::optional<int> wanted,
                  Progress& progress) {
    std::vector<std::string> names;
    if (std::optional<States> given = wanted ? std::nullopt : statesInColumn(recording, selection, names))
        return measured(std::move(*given), names, recording.tracks, selection, jitter);
    const std::optional<StateModel> model = StateModel::of(recording.tracks, selection, jitter, wanted, progress);
    return model ? under(*model, recording.tracks, selection) : States();
}

std::string States::sentence(const Units& units) const {
    if (all.empty())
        return "No states were found, as that needs animals with ids that are followed for 100 steps or more.";
    if (all.size() == 1)
        return fmt::format("The steps and turns show only one state: {}.",
                           all[0].meanSpeed > 0
                               ? fmt::format("moving, at {} {}", rounded(all[0].meanSpeed, 2), units.speedLabel())
                               : "standing");
    std::vector<std::string> parts;
    for (const BehaviouralState& state : all) {
        std::string& part = parts.emplace_back(fmt::format(
            "{} for {:.0f} % of the time", areGiven ? inQuotes(state.name) : state.name, 100 * state.share.value));
        if (state.meanSpeed > 0 && state.name != "standing")
            part += fmt::format(", at {} {}", rounded(state.meanSpeed, 2), units.speedLabel());
        if (state.meanBout.value > 0) part += ", in bouts of " + durationInWords(state.meanBout.value, units.time);
    }
    return fmt::format("{} {} states: {}.", areGiven ? "The file gives" : "The steps and turns show", all.size(),
                       joined(parts, "; "));
}

} // namespace drover
