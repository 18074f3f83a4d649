#include "analysis/sweep/sweep_statistics.h"

#include "analysis/measure/group_measures.h"
#include "core/base/registry.h"
#include "core/base/toml_file.h"

#include <boost/math/distributions/binomial.hpp>
#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

Bounded shareOf(const Summary& successes) {
    constexpr double z = 1.959964;
    const auto n = static_cast<double>(successes.count);
    const double p = successes.mean;
    const double middle = (p + z * z / (2 * n)) / (1 + z * z / n);
    const double half = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return {p, {p == 0 ? 0 : middle - half, p == 1 ? 1 : middle + half}};
}

Bounded medianOf(std::vector<double> times) {
    std::erase_if(times, [](double time) { return std::isnan(time); });
    if (times.empty()) return {};
    std::ranges::sort(times);
    const std::size_t n = times.size();
    const auto outside =
        static_cast<std::size_t>(boost::math::quantile(boost::math::binomial(static_cast<double>(n), 0.5), 0.025));
    const double middle = (times[(n - 1) / 2] + times[n / 2]) / 2;
    return n < 6 ? Bounded{middle} : Bounded{middle, {times[outside], times[n - 1 - outside]}};
}

double quantityOf(const std::optional<RunRow>& row, const std::string& quantity) {
    if (!row || !row->error.empty()) return missing;
    const Outcome& outcome = row->outcome;
    if (quantity == "success") return outcome.success ? static_cast<double>(*outcome.success) : missing;
    if (quantity == "time")
        return outcome.success ? std::array{infinity, outcome.time}[*outcome.success ? 1 : 0] : missing;
    if (quantity == "splits") return row->splits;
    return row->measures[&entryNamed(measureEntries(), quantity, "measure") - measureEntries().data()];
}

Table::Cell cellOf(const Value& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
    const auto* number = std::get_if<double>(&value);
    return number != nullptr ? Table::Cell(*number) : plainText(value);
}

} // namespace

std::vector<std::string> sweepQuantities() {
    std::vector<std::string> names = namesOf(measureEntries());
    names.insert(names.begin(), {"success", "time", "splits"});
    return names;
}

std::string quantityLabel(const std::string& quantity, const Units& units) {
    if (quantity == "success") return "Success rate";
    if (quantity == "time") return "Median time to goal (" + units.time + ")";
    if (quantity == "splits") return "Splits in a run";
    const MeasureEntry& measure = entryNamed(measureEntries(), quantity, "measure");
    return withUnit(measure.label, measure.unit(units));
}

Bounded summariseRuns(const SweepResults& results, std::span<const std::size_t> runs, const std::string& quantity) {
    const std::vector<double> values =
        valuesOf(runs, [&](std::size_t run) { return quantityOf(results.rows[run], quantity); });
    if (quantity == "success") return shareOf(momentsOf(values));
    if (quantity == "time") return medianOf(values);
    const Estimate mean = estimateOf(values);
    return {mean.value, mean.interval()};
}

Levels Levels::of(const SweepPlan& plan, std::optional<std::size_t> axis) {
    Levels levels{.ofCell = std::vector<std::size_t>(plan.cells())};
    if (!axis) return {{""}, {}, levels.ofCell};
    const std::vector<Value>& values = plan.sweep().axes[*axis].values;
    for (const Value& value : values) {
        const Table::Cell cell = cellOf(value);
        if (const auto* number = std::get_if<double>(&cell)) levels.numbers.push_back(*number);
        levels.names.push_back(levels.numbers.empty() ? plainText(value) : rounded(levels.numbers.back(), 4));
    }
    for (std::size_t cell = 0; cell < plan.cells(); ++cell) {
        const Value value = plan.valueOf(cell, *axis);
        const auto gapTo = [&](double level) { return std::abs(level - std::get<double>(cellOf(value))); };
        levels.ofCell[cell] = levels.numbers.empty()
                                  ? std::ranges::find(values, value) - values.begin()
                                  : std::ranges::min_element(levels.numbers, {}, gapTo) - levels.numbers.begin();
    }
    return levels;
}

std::vector<std::vector<std::vector<std::size_t>>> runsByLevel(const SweepResults& results, const Levels& a,
                                                               const Levels& b) {
    std::vector runs(a.names.size(), std::vector<std::vector<std::size_t>>(b.names.size()));
    for (std::size_t run = 0; run < results.rows.size(); ++run)
        if (const std::size_t cell = run / results.plan.replicates(); results.rows[run])
            runs[a.ofCell[cell]][b.ofCell[cell]].push_back(run);
    return runs;
}

std::optional<std::size_t> rankedAxis(const SweepResults& results) {
    const std::vector<SweepAxis>& axes = results.plan.sweep().axes;
    auto axis = std::ranges::find(axes, "dogs.strategy", &SweepAxis::key);
    if (axis == axes.end())
        axis = std::ranges::find_if(
            axes, [](const SweepAxis& one) { return std::holds_alternative<std::string>(cellOf(one.values[0])); });
    const bool hasGoal =
        std::ranges::any_of(results.rows, [](const auto& row) { return !std::isnan(quantityOf(row, "success")); });
    return axis != axes.end() && axis->values.size() > 1 && hasGoal ? std::optional<std::size_t>(axis - axes.begin())
                                                                    : std::nullopt;
}

std::vector<Rank> rankingOf(const SweepResults& results) {
    const std::optional<std::size_t> axis = rankedAxis(results);
    if (!axis) return {};
    const Levels levels = Levels::of(results.plan, axis);
    const auto runs = runsByLevel(results, levels, Levels::of(results.plan, {}));
    struct Entrant {
        Rank rank;
        std::vector<double> successes; ///< the mean of each replicate
        std::vector<double> times;
    };
    std::vector<Entrant> entrants;
    for (std::size_t level = 0; level < runs.size(); ++level) {
        std::vector<std::vector<std::size_t>> byReplicate(results.plan.replicates());
        for (const std::size_t run : runs[level][0])
            if (results.rows[run]->error.empty()) byReplicate[run % byReplicate.size()].push_back(run);
        Entrant entrant{
            {levels.names[level], summariseRuns(results, runs[level][0], "success")},
            valuesOf(byReplicate, [&](const auto& some) { return summariseRuns(results, some, "success").value; }),
            valuesOf(byReplicate, [&](const auto& some) {
                return momentsOf(valuesOf(some, [&](std::size_t run) { return results.rows[run]->outcome.time; })).mean;
            })};
        entrant.rank.meanTime = momentsOf(entrant.times).mean;
        if (!std::isnan(entrant.rank.success.value)) entrants.push_back(std::move(entrant));
    }
    std::ranges::stable_sort(entrants, {},
                             [](const Entrant& one) { return std::pair(-one.rank.success.value, one.rank.meanTime); });
    std::vector<Rank> ranking;
    for (const Entrant& one : entrants) {
        ranking.push_back(one.rank);
        ranking.back().successBehind = pairedDifference(entrants[0].successes, one.successes);
        ranking.back().timeBehind = pairedDifference(one.times, entrants[0].times);
    }
    return ranking;
}

std::string rankingSentence(const SweepResults& results) {
    const std::vector<Rank> ranking = rankingOf(results);
    if (ranking.empty()) return {};
    if (ranking[0].success.value == 0) return "No run reached the goal, so there is nothing to rank.";
    const Sweep& sweep = results.plan.sweep();
    const std::string unit = sweep.scenario.read<RunSettings>().timeUnit;
    const auto amount = [](Estimate by, double factor) {
        return by.margin == 0 ? rounded(factor * by.value, 2)
                              : Estimate{factor * by.value, std::abs(factor) * by.margin}.text(2);
    };
    std::string others;
    bool clearlyAhead = true;
    for (const Rank& rank : std::span(ranking).subspan(1)) {
        const bool failsMore = rank.successBehind.interval().low > 0;
        const bool slower = rank.timeBehind.interval().low > 0;
        clearlyAhead = clearlyAhead && (failsMore || slower);
        if (failsMore)
            others += fmt::format(" {} succeeds less often, by {} points", rank.name, amount(rank.successBehind, 100));
        else if (slower)
            others += fmt::format(" {} is slower, by {} {}", rank.name, amount(rank.timeBehind, 1), unit);
        else if (rank.timeBehind.value == 0 && rank.timeBehind.margin == 0)
            others += fmt::format(" {} takes the same time in every replicate", rank.name);
        else
            others += fmt::format(" {} is not clearly behind", rank.name);
        others += rank.timeBehind.interval().high < 0
                      ? fmt::format(", and is faster by {} {}.", amount(rank.timeBehind, -1), unit)
                      : ".";
    }
    std::vector<std::string> pooled(sweep.axes.size());
    std::ranges::transform(sweep.axes, pooled.begin(), &SweepAxis::key);
    pooled.erase(pooled.begin() + static_cast<std::ptrdiff_t>(*rankedAxis(results)));
    return fmt::format("{}{} {}, and reaches the goal in {} % of its runs.{}",
                       pooled.empty() ? "" : "Pooled over " + joined(pooled) + ": ", ranking[0].name,
                       clearlyAhead ? "does best" : "comes first without a clear lead",
                       rounded(100 * ranking[0].success.value), others);
}

Table runsTable(const SweepResults& results, std::span<const std::size_t> only) {
    const SweepPlan& plan = results.plan;
    Table table{{"run", "replicate", "seed"}};
    for (const SweepAxis& axis : plan.sweep().axes) table.columns.push_back(axis.key);
    table.columns.insert(table.columns.end(), {"success", "steps", "time"});
    for (const MeasureEntry& measure : measureEntries()) table.columns.push_back(measure.name);
    table.columns.insert(table.columns.end(), {"splits", "state_hash", "error"});
    for (std::size_t i = 0; i < (only.empty() ? plan.runs() : only.size()); ++i) {
        const std::size_t run = only.empty() ? i : only[i];
        const std::optional<RunRow>& row = results.rows[run];
        if (!row) continue;
        auto& cells = table.rows.emplace_back(std::vector<Table::Cell>{static_cast<double>(run + 1),
                                                                       static_cast<double>(run % plan.replicates() + 1),
                                                                       static_cast<double>(plan.seedOf(run))});
        for (std::size_t a = 0; a < plan.sweep().axes.size(); ++a)
            cells.push_back(cellOf(plan.valueOf(run / plan.replicates(), a)));
        const bool ran = row->error.empty();
        cells.insert(cells.end(),
                     {row->outcome.success ? plainText(*row->outcome.success) : "",
                      ran ? static_cast<double>(row->outcome.steps) : missing, ran ? row->outcome.time : missing});
        for (std::size_t m = 0; m < measureEntries().size(); ++m) cells.emplace_back(ran ? row->measures[m] : missing);
        cells.insert(cells.end(), {row->splits, row->stateHash, row->error});
    }
    return table;
}

Table cellsTable(const SweepResults& results) {
    const SweepPlan& plan = results.plan;
    const std::vector<std::string> quantities = sweepQuantities();
    Table table;
    for (const SweepAxis& axis : plan.sweep().axes) table.columns.push_back(axis.key);
    table.columns.emplace_back("runs");
    for (const std::string& name : quantities)
        table.columns.insert(table.columns.end(), {name, name + "_low", name + "_high"});
    std::vector<std::size_t> runs(plan.replicates());
    for (std::size_t cell = 0; cell < plan.cells(); ++cell) {
        std::iota(runs.begin(), runs.end(), cell * runs.size());
        auto& cells = table.rows.emplace_back();
        for (std::size_t a = 0; a < plan.sweep().axes.size(); ++a) cells.push_back(cellOf(plan.valueOf(cell, a)));
        cells.emplace_back(static_cast<double>(std::ranges::count_if(
            runs, [&](std::size_t run) { return results.rows[run] && results.rows[run]->error.empty(); })));
        for (const std::string& name : quantities) {
            const Bounded summary = summariseRuns(results, runs, name);
            cells.insert(cells.end(), {summary.value, summary.interval.low, summary.interval.high});
        }
    }
    return table;
}

Table rankingTable(std::span<const Rank> ranking) {
    Table table{{"name", "success", "success_low", "success_high", "mean_time", "success_behind",
                 "success_behind_margin", "time_behind", "time_behind_margin"}};
    for (const Rank& r : ranking)
        table.rows.push_back({r.name, r.success.value, r.success.interval.low, r.success.interval.high, r.meanTime,
                              r.successBehind.value, r.successBehind.margin, r.timeBehind.value, r.timeBehind.margin});
    return table;
}

} // namespace drover
