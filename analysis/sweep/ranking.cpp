#include "analysis/sweep/ranking.h"

#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <boost/math/distributions/fisher_f.hpp>
#include <fmt/format.h>

#include <numeric>
#include <set>

namespace drover {
namespace {

constexpr std::size_t mostRivalsNamed = 6;

std::vector<std::size_t> axesWhere(const SweepPlan& plan, const std::function<bool(std::size_t)>& wanted) {
    std::vector<std::size_t> axes(plan.sweep().axes.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::erase_if(axes, std::not_fn(wanted));
    return axes;
}

std::vector<std::size_t> axesOfDogs(const SweepPlan& plan) {
    return axesWhere(plan, [&](std::size_t a) {
        return plan.sweep().axes[a].key.starts_with("dogs.") && plan.sweep().axes[a].values.size() > 1;
    });
}

/// The strategy or model of some cell lacks its key.
bool isUnshared(const SweepPlan& plan, std::size_t axis) {
    for (std::size_t cell = 0; cell < plan.cells(); ++cell)
        if (plan.ruleWithout(cell, axis)) return true;
    return false;
}

/// It differs from an earlier cell of a grid only in a key that it ignores.
bool repeatsAnother(const SweepPlan& plan, std::size_t cell) {
    const auto repeats = [&](std::size_t a) {
        return plan.ruleWithout(cell, a) && plan.valueOf(cell, a) != plan.sweep().axes[a].values[0];
    };
    return plan.sweep().settings.design == Design::grid && !axesWhere(plan, repeats).empty();
}

struct Entrant {
    Rank rank;
    std::vector<std::size_t> runs;
    std::vector<std::vector<std::size_t>> byReplicate;
};

/// Each with its runs that did not fail, in the finished replicates.
std::vector<Entrant> entrantsOf(const SweepResults& results, std::span<const std::size_t> axes) {
    const SweepPlan& plan = results.plan;
    const std::vector<bool> finished = results.finishedReplicates();
    std::vector<Entrant> entrants;
    std::map<std::string, std::size_t> places;
    for (std::size_t cell = 0; cell < plan.cells(); ++cell) {
        if (repeatsAnother(plan, cell)) continue;
        const bool isName = axes.size() == 1 && !plan.sweep().axes[axes[0]].isNumeric();
        const std::string name = isName ? plainText(plan.valueOf(cell, axes[0])) : plan.describe(cell, axes);
        const auto [place, isNew] = places.try_emplace(name, entrants.size());
        if (isNew) entrants.push_back({{name, cell}});
        for (std::size_t r = 0, run = cell * plan.replicates(); r < plan.replicates(); ++r, ++run)
            if (finished[r] && results.rows[run]->error.empty()) entrants[place->second].runs.push_back(run);
    }
    return entrants;
}

/// Where one entrant's run failed, those of the others with the same seed and other settings do not count either.
void keepCommonRuns(std::vector<Entrant>& entrants, const SweepPlan& plan, std::span<const std::size_t> pooled) {
    if (plan.sweep().settings.design == Design::latin) return; // no two cells have their other settings in common
    const auto blockOf = [&](std::size_t run) {
        std::vector<Value> block{plan.seedOf(run)};
        for (const std::size_t axis : pooled) block.push_back(plan.valueOf(run / plan.replicates(), axis));
        return block;
    };
    std::map<std::vector<Value>, std::set<const Entrant*>> made;
    for (const Entrant& one : entrants)
        for (const std::size_t run : one.runs) made[blockOf(run)].insert(&one);
    for (Entrant& one : entrants)
        std::erase_if(one.runs, [&](std::size_t run) { return made[blockOf(run)].size() < entrants.size(); });
}

double meanOver(const SweepResults& results, std::span<const std::size_t> runs, double (*of)(const RunRow&)) {
    return momentsOf(valuesOf(runs, [&](std::size_t run) { return of(*results.rows[run]); })).mean;
}

double successOf(const RunRow& row) {
    return row.outcome.success.value_or(false) ? 1 : 0;
}
double timeOf(const RunRow& row) {
    return row.outcome.time;
}
double scoreOf(const RunRow& row) {
    return row.score;
}

/// `a` less `b` in each replicate, grouped by plausible herd. Without those, each replicate is a group.
std::vector<std::vector<double>> differences(const SweepResults& results, const Entrant& a, const Entrant& b,
                                             double (*of)(const RunRow&)) {
    const SweepPlan& plan = results.plan;
    std::vector<std::vector<double>> groups(plan.herds() > 1 ? plan.herds() : plan.replicates());
    for (std::size_t r = 0; r < plan.replicates(); ++r)
        if (!a.byReplicate[r].empty() && !b.byReplicate[r].empty())
            groups[r % groups.size()].push_back(meanOver(results, a.byReplicate[r], of) -
                                                meanOver(results, b.byReplicate[r], of));
    std::erase_if(groups, [](const auto& group) { return group.empty(); });
    return groups;
}

std::vector<double> meansOf(std::span<const std::vector<double>> groups) {
    return valuesOf(groups, [](const std::vector<double>& group) { return momentsOf(group).mean; });
}

/// By a one-way analysis of variance, at 5 %.
bool groupsDiffer(std::span<const std::vector<double>> groups) {
    const double grand = momentsOf(meansOf(groups)).mean;
    double between = 0;
    double within = 0;
    double freeWithin = 0;
    for (const std::vector<double>& group : groups) {
        const double mean = momentsOf(group).mean;
        between += static_cast<double>(group.size()) * square(mean - grand);
        for (const double value : group) within += square(value - mean);
        freeWithin += static_cast<double>(group.size() - 1);
    }
    if (groups.size() < 2 || freeWithin == 0) return false;
    const auto freeBetween = static_cast<double>(groups.size() - 1);
    return between / freeBetween > quantile(boost::math::fisher_f(freeBetween, freeWithin), 0.95) * within / freeWithin;
}

Rank rankBehind(const SweepResults& results, const Entrant& first, const Entrant& one) {
    Rank rank = one.rank;
    rank.successBehind = estimateOf(meansOf(differences(results, first, one, successOf)));
    rank.timeBehind = estimateOf(meansOf(differences(results, one, first, timeOf)));
    const auto lags = differences(results, first, one, scoreOf);
    rank.scoreBehind = estimateOf(meansOf(lags));
    if (results.plan.herds() < 2) return rank;
    rank.herdsAhead =
        static_cast<std::size_t>(std::ranges::count_if(meansOf(lags), [](double lag) { return lag < 0; }));
    rank.dependsOnHerd = groupsDiffer(lags);
    return rank;
}

bool isClearlyBehind(const Rank& rank) {
    return rank.successBehind.interval().low > 0 || rank.timeBehind.interval().low > 0;
}

std::string lagInWords(const Rank& rank, const std::string& unit) {
    const auto amount = [](Estimate by, double factor) {
        return by.margin == 0 ? rounded(factor * by.value, 2)
                              : Estimate{factor * by.value, std::abs(factor) * by.margin}.text(2);
    };
    std::string lag = "is not clearly behind";
    if (const Range points = rank.successBehind.interval(); points.low > 0 && points.high > 1)
        lag = fmt::format("succeeds less often, by {} ({} to 100) points", rounded(100 * rank.successBehind.value, 2),
                          rounded(100 * points.low, 2));
    else if (points.low > 0)
        lag = fmt::format("succeeds less often, by {} points", amount(rank.successBehind, 100));
    else if (rank.timeBehind.interval().low > 0)
        lag = fmt::format("is slower, by {} {}{}", amount(rank.timeBehind, 1), unit,
                          rank.success.value < 1 ? " if a failed run counts at its full length" : "");
    else if (rank.timeBehind.value == 0 && rank.timeBehind.margin == 0)
        lag = "takes the same time in every replicate";
    if (rank.timeBehind.interval().high < 0)
        lag += fmt::format(", and is faster by {} {}", amount(rank.timeBehind, -1), unit);
    return fmt::format(" {} {}.", rank.name, lag);
}

std::string herdsInWords(const Ranking& ranking) {
    if (ranking.herds < 2) return {};
    const Rank& rival = *std::ranges::max_element(ranking.ranks, {}, [](const Rank& one) {
        return std::pair(one.dependsOnHerd && one.herdsAhead > 0, one.herdsAhead);
    });
    if (rival.herdsAhead == 0)
        return fmt::format(" Its first place holds for all {} plausible herds that were tried.", ranking.herds);
    return fmt::format(" Its first place holds for some plausible herds only: {} is ahead with {} of the {}{}.",
                       rival.name, rival.herdsAhead, ranking.herds,
                       rival.dependsOnHerd ? ", and the herds differ by more than the seeds do"
                                           : ", though the seeds alone could explain that");
}

} // namespace

std::vector<std::size_t> rankedAxes(const SweepResults& results) {
    const SweepPlan& plan = results.plan;
    const std::vector<SweepAxis>& all = plan.sweep().axes;
    if (std::ranges::none_of(results.rows,
                             [](const auto& row) { return row && row->error.empty() && row->outcome.success; }))
        return {};
    if (plan.sweep().settings.design == Design::list) return axesWhere(plan, [](std::size_t) { return true; });
    const auto named = axesWhere(plan, [&](std::size_t a) { return !all[a].isNumeric() && all[a].values.size() > 1; });
    const auto strategy = std::ranges::find(named, "dogs.strategy", [&](std::size_t a) { return all[a].key; });
    if (named.empty()) return axesOfDogs(plan);
    // Pooling over a key that only some have would count its bad values against those alone.
    const std::size_t main = strategy != named.end() ? *strategy : named[0];
    const bool isGrid = plan.sweep().settings.design == Design::grid;
    return axesWhere(plan, [&](std::size_t a) { return a == main || (isGrid && isUnshared(plan, a)); });
}

Ranking Ranking::of(const SweepResults& results) {
    return of(results, rankedAxes(results));
}

Ranking Ranking::of(const SweepResults& results, std::span<const std::size_t> axes) {
    const SweepPlan& plan = results.plan;
    Ranking ranking{.timeUnit = plan.sweep().scenario.read<RunSettings>().timeUnit};
    if (axes.empty()) return ranking;
    const auto pooled = axesWhere(plan, [&](std::size_t a) { return std::ranges::count(axes, a) == 0; });
    for (const std::size_t axis : pooled) ranking.pooled.push_back(plan.sweep().axes[axis].key);
    ranking.waits = std::ranges::count(results.finishedReplicates(), true) == 0;
    if (ranking.waits) return ranking;

    std::vector<Entrant> entrants = entrantsOf(results, axes);
    for (const Entrant& one : entrants)
        if (one.runs.empty()) ranking.unranked.push_back(one.rank.name);
    const auto dropEmpty = [&] { std::erase_if(entrants, [](const Entrant& one) { return one.runs.empty(); }); };
    dropEmpty();
    keepCommonRuns(entrants, plan, pooled);
    dropEmpty();
    for (Entrant& one : entrants) {
        one.byReplicate.resize(plan.replicates());
        for (const std::size_t run : one.runs) one.byReplicate[run % plan.replicates()].push_back(run);
        one.rank.runs = one.runs.size();
        one.rank.success = summariseRuns(results, one.runs, "success");
        one.rank.meanTime = meanOver(results, one.runs, timeOf);
        one.rank.arrived = meanOver(results, one.runs, [](const RunRow& row) { return row.arrived; });
        one.rank.failures = failuresAmong(results, one.runs);
        one.rank.score = meanOver(results, one.runs, scoreOf);
    }
    std::erase_if(entrants, [](const Entrant& one) { return std::isnan(one.rank.success.value); });
    std::ranges::stable_sort(entrants, {}, [](const Entrant& one) {
        return std::tuple(-one.rank.success.value, one.rank.success.value > 0 ? one.rank.meanTime : 0, -one.rank.score);
    });
    for (const Entrant& one : entrants) ranking.ranks.push_back(rankBehind(results, entrants[0], one));
    if (plan.herds() > 1 && !entrants.empty())
        ranking.herds = differences(results, entrants[0], entrants[0], scoreOf).size();
    return ranking;
}

std::string Ranking::sentence() const {
    if (waits) return "There is no ranking until every combination has been run once.";
    const std::string left = unranked.empty() ? "" : fmt::format(" Every run of {} failed.", joined(unranked, "; "));
    if (ranks.size() < 2) return left.empty() ? "" : "There is nothing to compare." + left;
    const Rank& first = ranks[0];
    const std::span<const Rank> rivals = std::span(ranks).subspan(1);
    std::string text = pooled.empty() ? "" : "Over all values of " + joined(pooled) + ", ";
    if (first.success.value == 0) {
        const bool clear =
            std::ranges::all_of(rivals, [](const Rank& one) { return one.scoreBehind.interval().low > 0; });
        text = fmt::format(
            "No run reached the goal. {}{} gets farthest{}{}.", text, first.name, clear ? "" : ", without a clear lead",
            first.arrived > 0 ? fmt::format(", and brings in {} % of the herd", rounded(100 * first.arrived)) : "");
        return text + herdsInWords(*this) + left;
    }
    text += fmt::format("{} {}, and reaches the goal in {} % of its runs.", first.name,
                        std::ranges::all_of(rivals, isClearlyBehind) ? "does best" : "comes first without a clear lead",
                        rounded(100 * first.success.value));
    text += herdsInWords(*this);
    if (rivals.size() > mostRivalsNamed)
        return text +
               fmt::format(" Of the {} others, {} are clearly behind.", rivals.size(),
                           std::ranges::count_if(rivals, isClearlyBehind)) +
               left;
    for (const Rank& rank : rivals) text += lagInWords(rank, timeUnit);
    return text + left;
}

Table Ranking::table() const {
    Table table{{"name", "success", "success_low", "success_high", "mean_time", "success_behind",
                 "success_behind_margin", "time_behind", "time_behind_margin", "runs", "arrived", "score",
                 "herds_ahead"}};
    for (const Rank& r : ranks)
        table.rows.push_back({r.name, r.success.value, r.success.interval.low, r.success.interval.high, r.meanTime,
                              r.successBehind.value, r.successBehind.margin, r.timeBehind.value, r.timeBehind.margin,
                              static_cast<double>(r.runs), r.arrived, r.score,
                              herds > 0 ? static_cast<double>(r.herdsAhead) : missing});
    return table;
}

std::string rankingSentence(const SweepResults& results) {
    const std::vector<std::size_t> axes = rankedAxes(results);
    const Ranking ranking = Ranking::of(results, axes);
    const std::vector<std::size_t> ofDogs = axesOfDogs(results.plan);
    if (ranking.ranks.size() < 2 || std::ranges::includes(axes, ofDogs)) return ranking.sentence();
    const Ranking finer = Ranking::of(results, ofDogs);
    if (finer.ranks.size() < 2) return ranking.sentence();
    return fmt::format("{} Of the dogs' settings, {} comes first, with {} %.", ranking.sentence(), finer.ranks[0].name,
                       rounded(100 * finer.ranks[0].success.value));
}

} // namespace drover
