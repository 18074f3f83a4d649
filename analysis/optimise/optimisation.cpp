#include "analysis/optimise/optimisation.h"

#include "analysis/optimise/candidates.h"
#include "analysis/optimise/herd_kinds.h"
#include "core/base/text.h"
#include "core/sim/plausible_herds.h"
#include "core/sim/scenario_checks.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double usualRuns = 800;
constexpr double costOfADog = 0.01; // in score, so that of two teams that do alike the smaller wins

/// The sizes are for `usualRuns`.
struct RoundPlan {
    double kept;            ///< of the round before
    std::size_t fewestKept; ///< however short the search, as a good team can have two unlucky runs
    double added;           ///< variations of those
    double replicates;
    double stride;
    bool overPlausibleHerds = true; ///< or else on the scenario's own: a few herds drawn by lot would decide the round
};
constexpr std::array roundPlans{RoundPlan{0, 0, 16, 2, 0.3, false}, RoundPlan{10, 4, 30, 4, 0.25, false},
                                RoundPlan{8, 3, 16, 8, 0.15}, RoundPlan{7, 2, 0, 24, 0}};
constexpr double confirmingReplicates = 40;
constexpr double mostConfirmed = 4;

constexpr double fewestConfirming = 20; // unless the user gives the number of runs

/// Fewer for a large herd, whose animals also touch more often and take longer to pen.
double affordableRuns(const Scenario& given) {
    const double cost =
        std::pow(given.read<HerdSettings>().count / 60.0, 1.6) * static_cast<double>(given.mostSteps()) / 6000;
    return std::clamp(600 / cost, 90.0, 700.0);
}

/// How one candidate did with its worst kind of herd.
struct Worst {
    Rank rank;
    std::size_t kind = 0;
};

class Race {
public:
    Race(const Scenario& given, std::span<const Scenario> fitted, const OptimiseSettings& settings,
         const RoundRunner& runRound, Progress& progress)
        : candidates_(given, settings), runRound_(runRound), progress_(progress), mostDogs_(settings.mostDogs),
          fewestConfirming_(settings.runs ? 4 : fewestConfirming),
          seed_(static_cast<std::uint64_t>(given.read<RunSettings>().seed)) {
        if (given.read<GoalSettings>().kind == GoalKind::none || given.read<HerdSettings>().count == 0)
            throw Error(given.name +
                        ": the dogs need a herd and a goal to be optimised for. Draw a pen, or set goal.kind.");
        checkScenario(candidates_.usual(1)[0]);
        kinds_ = herdKindsFor(given, fitted, settings.builtInHerd, made_.warnings, progress);
        for (const HerdKind& kind : kinds_) made_.herds.push_back({kind.name, kind.realism, kind.auc});
        const double runs = settings.runs ? *settings.runs : affordableRuns(given);
        effort_ = std::sqrt(runs / static_cast<double>(kinds_.size()) / usualRuns);
    }

    const Optimisation& soFar() const { return made_; }

    /// Returns whether the round was finished.
    bool select(const RoundPlan& plan) {
        const std::vector<Scenario> field = fieldOf(plan);
        const auto replicates = static_cast<int>(std::max<std::size_t>(2, scaled(plan.replicates)));
        const std::vector<Ranking> rankings =
            run(field, {.replicates = replicates, .herds = plan.overPlausibleHerds ? replicates : 0},
                fmt::format("round-{}", made_.rounds + 1));
        if (rankings.empty()) return false;
        std::vector<Worst> worst = worstOf(rankings, [](const Rank& rank) { return std::pair(rank.score, 0.0); });
        const std::vector<double> scores = pooledScores(field, rankings);
        std::ranges::stable_sort(worst, std::greater(), [&](const Worst& one) {
            return scores[one.rank.cell] - costOfADog * field[one.rank.cell].read<DogSettings>().count;
        });
        record(field, worst);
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
        const auto replicates =
            static_cast<int>(std::max(fewestConfirming_, std::ceil(effort_ * confirmingReplicates)));
        std::vector<Ranking> rankings = run(field, {.replicates = replicates, .herds = 0}, "confirmation");
        // A herd as it was fitted may be far harder or easier than most that fit as well, so those count as a kind.
        std::vector<TriedHerd> herds = made_.herds;
        for (std::size_t kind = 0; kind < kinds_.size() && !made_.interrupted; ++kind) {
            if (plausibleHerdCount(kinds_[kind].scenario) == 0) continue;
            rankings.push_back(runWith(kind, field, {.replicates = replicates}, "confirmation-plausible"));
            herds.push_back({"plausible range of the " + kinds_[kind].name,
                             "holds other herds that fit the recording about as well"});
        }
        if (made_.interrupted) return;
        made_.herds = std::move(herds);
        for (std::size_t kind = 0; kind < rankings.size(); ++kind) {
            for (Rank& rank : rankings[kind].ranks)
                rank.name = teamOf(field[rank.cell]) + (rank.cell > 0 && field[rank.cell] == own ? " (your own)" : "");
            made_.herds[kind].confirmation = rankings[kind];
        }
        const auto standing = [](const Rank& rank) { return std::pair(rank.success.value, rank.score); };
        std::vector<Worst> worst = worstOf(rankings, standing);
        std::ranges::stable_sort(worst, std::greater(), [&](const Worst& one) { return standing(one.rank); });
        const Worst first = worst[0];
        std::ranges::stable_partition(worst, [](const Worst& one) { return one.rank.cell == 0; });
        if (worst[0].rank.cell != 0)
            throw Error(fmt::format("The search chose {}, but with one kind of herd all its fresh runs gave an error.",
                                    teamOf(made_.best)));
        if (first.rank.cell != 0 && rankings[worst[0].kind].ranks[0].cell == first.rank.cell &&
            worst[0].rank.scoreBehind.interval().low > costOfADog * mostDogs_)
            made_.warnings.push_back(
                {"winner_beaten",
                 fmt::format(
                     "On fresh seeds {} clearly does better than the winner. Raise optimise.runs for a surer search.",
                     first.rank.name),
                 "optimise.runs"});
        const auto ofOwn = std::ranges::find_if(worst, [&](const Worst& one) { return field[one.rank.cell] == own; });
        if (ofOwn != worst.end() && ofOwn != worst.begin() && standing(ofOwn->rank) >= standing(worst[0].rank))
            made_.warnings.push_back({"own_dogs_as_good", "On fresh seeds your own dogs did at least as well as the "
                                                          "winner, so the search gives no reason to change them."});
        record(field, worst);
    }

private:
    std::size_t scaled(double size) const { return static_cast<std::size_t>(std::ceil(effort_ * size)); }
    /// Its few runs cannot tell one setting from another, so it keeps to the largest team, and to the settings that a
    /// strategy comes with.
    bool isShort() const { return effort_ < 0.35; }

    std::vector<Scenario> fieldOf(const RoundPlan& plan) const {
        std::vector<Scenario> field;
        for (std::size_t i = 0; i < std::min(std::max(scaled(plan.kept), plan.fewestKept), standing_.size()); ++i)
            field.push_back(standing_[i]);
        for (int dogs = isShort() ? mostDogs_ : 1; standing_.empty() && dogs <= mostDogs_;
             dogs = dogs < 3 || dogs == mostDogs_ ? dogs + 1 : std::min(2 * dogs, mostDogs_))
            std::ranges::move(candidates_.usual(dogs), std::back_inserter(field));
        Random random(seed_, made_.rounds, 0, Purpose::analysis);
        const std::size_t parents = field.size();
        for (std::size_t i = 0; i < (isShort() ? 0 : scaled(plan.added * std::min(1.0, effort_))); ++i) {
            const double luck = standing_.empty() ? random.uniform() : square(random.uniform()); // favours the best
            Scenario child = candidates_.varied(field[static_cast<std::size_t>(luck * static_cast<double>(parents))],
                                                plan.stride, random);
            if (std::ranges::count(field, child) == 0) field.push_back(std::move(child));
        }
        return field;
    }

    /// Each candidate's lowest mean score among the kinds, over this round and all that it was in before.
    std::vector<double> pooledScores(std::span<const Scenario> field, std::span<const Ranking> rankings) {
        std::vector<double> lowest(field.size(), infinity);
        for (std::size_t kind = 0; kind < rankings.size(); ++kind) {
            for (const Rank& rank : rankings[kind].ranks) {
                auto& [sum, runs] = tallies_[{teamOf(field[rank.cell]) + searchedSettingsOf(field[rank.cell]), kind}];
                sum += rank.score * static_cast<double>(rank.runs);
                runs += static_cast<double>(rank.runs);
                lowest[rank.cell] = std::min(lowest[rank.cell], sum / runs);
            }
        }
        return lowest;
    }

    /// A ranking for each kind of herd; none if it was stopped before each candidate had run with each.
    std::vector<Ranking> run(std::span<const Scenario> field, const SweepSettings& size, const std::string& name) {
        std::vector<Ranking> rankings;
        for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
            rankings.push_back(runWith(kind, field, size, name));
            if (made_.interrupted) return {};
        }
        return rankings;
    }

    /// Empty if it was stopped.
    Ranking runWith(std::size_t index, std::span<const Scenario> field, const SweepSettings& size,
                    const std::string& name) {
        std::optional<Progress::Part> part;
        if (!standing_.empty()) part.emplace(progress_, "the best so far is " + teamOf(made_.best));
        const HerdKind& kind = kinds_[index];
        Sweep sweep = candidates_.sweepOf(field);
        sweep.scenario = kind.scenario;
        sweep.settings.replicates = size.replicates;
        sweep.settings.herds = size.herds;
        sweep.settings.seed = static_cast<std::int64_t>(derivedSeed(seed_, made_.rounds + 1));
        const SweepResults results =
            runRound_(SweepPlan(std::move(sweep)), index == 0 ? name : fmt::format("{}-herd-{}", name, index + 1));
        made_.runs += results.done();
        made_.interrupted = !results.complete();
        if (made_.interrupted) return {};
        Ranking ranking = Ranking::of(results);
        if (ranking.ranks.empty())
            throw Error(fmt::format("{}, with the {}: {}", kind.scenario.name, kind.name, results.rows[0]->error));
        return ranking;
    }

    /// Of the candidates that could be run with every kind.
    static std::vector<Worst> worstOf(std::span<const Ranking> rankings,
                                      const std::function<std::pair<double, double>(const Rank&)>& standing) {
        std::vector<Worst> all;
        for (const Rank& first : rankings[0].ranks) {
            std::vector<Worst> own;
            for (std::size_t kind = 0; kind < rankings.size(); ++kind)
                for (const Rank& rank : rankings[kind].ranks)
                    if (rank.cell == first.cell) own.push_back({rank, kind});
            if (own.size() == rankings.size())
                all.push_back(std::ranges::min(own, {}, [&](const Worst& one) { return standing(one.rank); }));
        }
        if (all.empty()) throw Error("No dogs could be run with every kind of herd.");
        return all;
    }

    /// Puts them at the head of those that were tried, in place of their earlier results.
    void record(std::span<const Scenario> field, std::span<const Worst> worst) {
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
        for (const auto& [rank, kind] : worst) {
            const Scenario& one = field[rank.cell];
            add(one, {one.strategy().name, one.read<DogSettings>().count, searchedSettingsOf(one), made_.rounds, rank,
                      kind});
        }
        for (std::size_t i = 0; i < standing_.size(); ++i) add(standing_[i], made_.tried[i]);
        made_.tried = std::move(tried);
        standing_ = std::move(standing);
        made_.best = standing_[0];
    }

    Candidates candidates_;
    const RoundRunner& runRound_;
    Progress& progress_;
    int mostDogs_;
    double fewestConfirming_;
    std::uint64_t seed_;
    double effort_ = 1; ///< multiplies both the candidates and the replicates
    std::vector<HerdKind> kinds_;
    /// The sum of the scores and the number of runs, by candidate and kind.
    std::map<std::pair<std::string, std::size_t>, std::pair<double, double>> tallies_;
    std::vector<Scenario> standing_; ///< in the order of `made_.tried`
    Optimisation made_;
};

std::string countOf(const Rank& rank) {
    return fmt::format("{} of {}", std::lround(rank.success.value * static_cast<double>(rank.runs)), rank.runs);
}

} // namespace

Optimisation optimiseDogs(const Scenario& given, std::span<const Scenario> fitted, const OptimiseSettings& settings,
                          const RoundRunner& runRound, Progress& progress,
                          const std::function<void(const Optimisation&)>& watch) {
    Race race(given, fitted, settings, runRound, progress);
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
             fmt::format("With the {}, these dogs never reached the goal, and only got farthest in the search. They "
                         "may need more time (run.steps), wider gates or better sight.",
                         made.worstHerd().name),
             "run.steps"});
    return made;
}

std::string Optimisation::otherHerdsInWords() const {
    std::vector<std::string> sentences;
    for (const TriedHerd& herd : herds) {
        if (&herd == &worstHerd()) continue;
        const std::string rate = isConfirmed() ? "does so in " + countOf(herd.ofWinner()) : "does no worse";
        sentences.push_back(fmt::format("It {} with the {}, which {}.", rate, herd.name, herd.realism));
    }
    return joined(sentences, " ");
}

std::string Optimisation::sentence() const {
    const Rank& rank = tried.at(0).rank;
    const std::string time =
        rank.success.value > 0 ? fmt::format(", and a run takes {} {} on average{}", rounded(rank.meanTime),
                                             best.read<RunSettings>().timeUnit,
                                             rank.success.value < 1 ? " if a failed one counts at its full length" : "")
                               : "";
    return fmt::format(
        "The best {} is {}, which reaches the goal in {} {}runs with {}the {}, which {}. {}{}With the {}, the rate is "
        "likely to be {} to {} %{}. These are rates in simulation, and real animals may differ.",
        isConfirmed() ? "found" : "so far", teamOf(best), countOf(rank), isConfirmed() ? "fresh " : "",
        herds.size() > 1 ? "its worst kind of herd: " : "", worstHerd().name, worstHerd().realism, otherHerdsInWords(),
        herds.size() > 1 ? " " : "", worstHerd().name, std::lround(100 * rank.success.interval.low),
        std::lround(100 * rank.success.interval.high), time);
}

} // namespace drover
