#include "analysis/optimise/optimisation.h"

#include "analysis/optimise/candidates.h"
#include "analysis/run/law_input.h"
#include "core/base/text.h"
#include "core/sim/run.h"
#include "core/sim/scenario_checks.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double usualRuns = 800;
constexpr double costOfADog = 0.01; // in score, so that of two teams that do alike the smaller wins

/// The sizes are for `usualRuns`.
struct RoundPlan {
    double kept;  ///< of the round before
    double added; ///< variations of those
    double replicates;
    double stride;
    bool overPlausibleHerds = true; ///< or else on the scenario's own: a few herds drawn by lot would decide the round
};
constexpr std::array roundPlans{RoundPlan{0, 16, 2, 0.3, false}, RoundPlan{10, 30, 4, 0.25, false},
                                RoundPlan{8, 16, 8, 0.15}, RoundPlan{7, 0, 24, 0}};
constexpr double confirmingReplicates = 40;
constexpr double mostConfirmed = 4;

/// Fewer for a large herd, whose animals also touch more often and take longer to pen.
int affordableRuns(const Scenario& given) {
    const double cost = std::pow(given.read<HerdSettings>().count / 60.0, 1.5) *
                        static_cast<double>(given.read<RunSettings>().steps) / 6000;
    return static_cast<int>(std::clamp(usualRuns / cost, 130.0, usualRuns));
}

/// A dog that runs about within the herd changes nothing that it does.
bool ignoresDogs(const Scenario& given, Progress& progress) {
    Scenario alone = given;
    alone.unset("dogs.");
    alone.assign({{"run.steps", 30.0}, {"run.record_every", 30.0}, {"goal.kind", "none"}, {"dogs.count", 0.0}});
    Scenario chased = alone;
    chased.assign({{"dogs.count", 1.0}, {"dogs.strategy", "chase"}, {"dogs.start", alone.complete().at("herd.start")}});
    const Tracks calm = runScenario(alone, progress).tracks;
    const Tracks driven = runScenario(chased, progress).tracks;
    return std::ranges::equal(calm.herdOf(calm.frames.back()), driven.herdOf(driven.frames.back()));
}

class Race {
public:
    Race(const Scenario& given, const OptimiseSettings& settings, const RoundRunner& runRound, Progress& progress)
        : candidates_(given, settings), runRound_(runRound), mostDogs_(settings.mostDogs),
          seed_(static_cast<std::uint64_t>(given.read<RunSettings>().seed)) {
        if (given.read<GoalSettings>().kind == GoalKind::none || given.read<HerdSettings>().count == 0)
            throw Error(given.name +
                        ": the dogs need a herd and a goal to be optimised for. Draw a pen, or set goal.kind.");
        checkScenario(candidates_.usual(1)[0]);
        if (const auto seen = given.traits().seen; seen ? !(seen->dogDistance.high > 0) : ignoresDogs(given, progress))
            throw Error(given.name + ": this herd ignores dogs, so no dogs are better than others. " +
                        (seen ? "Its rules were learned from a recording that had none. Learn them from one with a "
                                "dog, or calibrate a model that fears dogs."
                              : "Give it some fear of them, or choose another model."));
        effort_ = std::sqrt(settings.runs.value_or(affordableRuns(given)) / usualRuns);
        // Every candidate meets the same herd, so its noise is found once.
        herd_ = given.usesLaw() ? keepingInput(withLawInput(given, Probe(given, nullptr, {}), progress)) : given;
    }

    const Optimisation& soFar() const { return made_; }

    /// Returns whether the round was finished.
    bool select(const RoundPlan& plan) {
        std::vector<Scenario> field;
        for (std::size_t i = 0; i < std::min(scaled(plan.kept), standing_.size()); ++i) field.push_back(standing_[i]);
        for (int dogs = 1; standing_.empty() && dogs <= mostDogs_;
             dogs = dogs < 3 || dogs == mostDogs_ ? dogs + 1 : std::min(2 * dogs, mostDogs_))
            std::ranges::move(candidates_.usual(dogs), std::back_inserter(field));
        Random random(seed_, made_.rounds, 0, Purpose::analysis);
        const std::size_t parents = field.size();
        // A few runs cannot tell small variations apart, so a short search tries fewer still.
        for (std::size_t i = 0; i < scaled(plan.added * std::min(1.0, effort_)); ++i) {
            const double luck = standing_.empty() ? random.uniform() : square(random.uniform()); // favours the best
            field.push_back(candidates_.varied(field[static_cast<std::size_t>(luck * static_cast<double>(parents))],
                                               plan.stride, random));
        }
        const auto replicates = static_cast<int>(std::max<std::size_t>(2, scaled(plan.replicates)));
        std::optional<Ranking> ranking =
            run(field, {.replicates = replicates, .herds = plan.overPlausibleHerds ? replicates : 0},
                fmt::format("round-{}", made_.rounds + 1));
        if (!ranking) return false;
        std::ranges::stable_sort(ranking->ranks, std::greater(), [&](const Rank& rank) {
            return rank.score - costOfADog * field[rank.cell].read<DogSettings>().count;
        });
        record(field, ranking->ranks);
        return !made_.interrupted;
    }

    /// Beside the winner stand the user's own dogs, and the best of other teams.
    void confirm() {
        std::vector<Scenario> field{made_.best};
        const std::optional<Scenario> own = candidates_.own();
        if (own && own->complete() != made_.best.complete()) field.push_back(*own);
        for (const Scenario& other : standing_)
            if (field.size() < std::max<std::size_t>(2, scaled(mostConfirmed / std::max(1.0, effort_))) &&
                std::ranges::count(field, teamOf(other), teamOf) == 0)
                field.push_back(other);
        const auto replicates = static_cast<int>(std::max<std::size_t>(4, scaled(confirmingReplicates)));
        std::optional<Ranking> ranking = run(field, {.replicates = replicates}, "confirmation");
        if (!ranking) return;
        for (Rank& rank : ranking->ranks)
            rank.name = teamOf(field[rank.cell]) + (rank.cell > 0 && field[rank.cell] == own ? " (your own)" : "");
        made_.confirmation = *ranking;
        std::ranges::stable_partition(ranking->ranks, [](const Rank& rank) { return rank.cell == 0; });
        if (const Rank& winner = ranking->ranks[0]; winner.scoreBehind.interval().low > costOfADog * mostDogs_)
            made_.warnings.push_back(
                {"winner_beaten",
                 fmt::format(
                     "On fresh seeds {} clearly does better than the winner. Raise optimise.runs for a surer search.",
                     made_.confirmation.ranks[0].name),
                 "optimise.runs"});
        record(field, ranking->ranks);
    }

private:
    std::size_t scaled(double size) const { return static_cast<std::size_t>(std::ceil(effort_ * size)); }

    /// None if it was stopped before each had one run.
    std::optional<Ranking> run(std::span<const Scenario> field, const SweepSettings& size, const std::string& name) {
        Sweep sweep = candidates_.sweepOf(field);
        sweep.scenario = herd_;
        sweep.settings.replicates = size.replicates;
        sweep.settings.herds = size.herds;
        sweep.settings.seed = static_cast<std::int64_t>(derivedSeed(seed_, made_.rounds + 1));
        const SweepResults results = runRound_(SweepPlan(std::move(sweep)), name);
        made_.runs += results.done();
        made_.interrupted = !results.complete();
        Ranking ranking = Ranking::of(results);
        if (ranking.ranks.empty() && results.complete()) throw Error(herd_.name + ": " + results.rows[0]->error);
        // A round that was cut short knows less than the one before.
        if (ranking.ranks.empty() || (made_.interrupted && !standing_.empty())) return std::nullopt;
        return ranking;
    }

    /// Puts them at the head of those that were tried, in place of their earlier results.
    void record(std::span<const Scenario> field, std::span<const Rank> ranks) {
        ++made_.rounds;
        std::vector<TriedDogs> tried;
        std::vector<Scenario> standing;
        const auto add = [&](const Scenario& scenario, TriedDogs one) {
            if (std::ranges::any_of(tried, [&](const TriedDogs& other) {
                    return other.strategy == one.strategy && other.dogs == one.dogs && other.settings == one.settings;
                }))
                return;
            tried.push_back(std::move(one));
            standing.push_back(scenario);
        };
        for (const Rank& rank : ranks) {
            const Scenario& one = field[rank.cell];
            add(one, {one.strategy().name, one.read<DogSettings>().count, searchedSettingsOf(one), made_.rounds, rank});
        }
        for (std::size_t i = 0; i < standing_.size(); ++i) add(standing_[i], made_.tried[i]);
        made_.tried = std::move(tried);
        standing_ = std::move(standing);
        made_.best = standing_[0];
    }

    Candidates candidates_;
    const RoundRunner& runRound_;
    int mostDogs_;
    std::uint64_t seed_;
    double effort_ = 1; ///< multiplies both the candidates and the replicates
    Scenario herd_;
    std::vector<Scenario> standing_; ///< in the order of `made_.tried`
    Optimisation made_;
};

} // namespace

Optimisation optimiseDogs(const Scenario& given, const OptimiseSettings& settings, const RoundRunner& runRound,
                          Progress& progress, const std::function<void(const Optimisation&)>& watch) {
    Race race(given, settings, runRound, progress);
    const bool chosen = std::ranges::all_of(roundPlans, [&](const RoundPlan& plan) {
        const bool finished = race.select(plan);
        if (finished && watch) watch(race.soFar());
        return finished;
    });
    if (chosen) race.confirm();
    Optimisation made = race.soFar();
    if (made.tried.empty())
        throw Error(
            "The search was stopped before every strategy had been tried. Started again, it goes on from here.");
    append(made.warnings, gatesTooNarrow(given));
    if (made.interrupted)
        made.warnings.push_back(
            {"interrupted", "The search was stopped. This is the best so far, and its figures flatter it, as they are "
                            "of the runs that chose it. Started again, it goes on from here."});
    else if (made.tried[0].rank.success.value == 0)
        made.warnings.push_back(
            {"goal_never_reached",
             "No dogs reached the goal, so these are only the ones that got farthest in the search. Allow more "
             "time (run.steps), or widen the gates.",
             "run.steps"});
    return made;
}

std::string Optimisation::sentence() const {
    const TriedDogs& winner = tried.at(0);
    const Rank& rank = winner.rank;
    const std::string herds = confirmation.herds > 0 ? fmt::format(" over {} plausible herds", confirmation.herds) : "";
    const std::string settings =
        winner.settings.empty() ? "" : " Their settings are: " + searchedSettingsInWords(best) + ".";
    return fmt::format(
        "The best {} is {}, which reaches the goal in {} of {} {}runs. The true rate{} is likely to be {} to {} %{}.{}",
        isConfirmed() ? "found" : "so far", teamOf(best),
        std::lround(rank.success.value * static_cast<double>(rank.runs)), rank.runs, isConfirmed() ? "fresh " : "",
        herds, std::lround(100 * rank.success.interval.low), std::lround(100 * rank.success.interval.high),
        rank.success.value > 0 ? fmt::format(", and a run takes {} {} on average", rounded(rank.meanTime),
                                             best.read<RunSettings>().timeUnit)
                               : "",
        settings);
}

} // namespace drover
