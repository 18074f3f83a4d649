#include "analysis/sweep/sweep_statistics.h"

#include "analysis/measure/group_measures.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <boost/math/distributions/binomial.hpp>
#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

Bounded shareOf(double p, double n) {
    constexpr double z = 1.959964;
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
    if (quantity == "arrived") return row->arrived;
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
    names.emplace_back("arrived");
    return names;
}

std::string quantityTitle(const std::string& quantity) {
    if (quantity == "success") return "Success rate";
    if (quantity == "time") return "Median time to goal";
    if (quantity == "splits") return "Splits in a run";
    if (quantity == "arrived") return "Share of the herd that arrived";
    return entryNamed(measureEntries(), quantity, "measure").label;
}

std::string quantityLabel(const std::string& quantity, const Units& units) {
    if (quantity == "time") return withUnit(quantityTitle(quantity), units.time);
    const auto measure = std::ranges::find(measureEntries(), quantity, &MeasureEntry::name);
    return withUnit(quantityTitle(quantity), measure != measureEntries().end() ? measure->unit(units) : "");
}

Bounded summariseRuns(const SweepResults& results, std::span<const std::size_t> runs, const std::string& quantity) {
    const std::vector<double> values =
        valuesOf(runs, [&](std::size_t run) { return quantityOf(results.rows[run], quantity); });
    if (quantity == "time") return medianOf(values);
    std::vector<std::vector<double>> byHerd(results.plan.herds());
    for (std::size_t i = 0; i < runs.size() && !byHerd.empty(); ++i)
        byHerd[runs[i] % results.plan.replicates() % byHerd.size()].push_back(values[i]);
    const std::vector<double> ofHerds = valuesOf(byHerd, [](const auto& some) { return momentsOf(some).mean; });
    if (quantity == "success") {
        // Kish's effective number of runs, where the herds differ.
        const Summary all = momentsOf(values);
        const Summary herds = momentsOf(ofHerds);
        const double effective = all.mean * (1 - all.mean) * static_cast<double>(herds.count) / square(herds.sd);
        return shareOf(all.mean, std::fmin(static_cast<double>(all.count), effective));
    }
    Estimate mean = estimateOf(values);
    mean.margin = std::fmax(mean.margin, estimateOf(ofHerds).margin);
    return {mean.value, mean.interval()};
}

Levels Levels::of(const SweepPlan& plan, std::optional<std::size_t> axis) {
    Levels levels{.ofCell = std::vector<std::size_t>(plan.cells())};
    if (!axis) return {{""}, {}, levels.ofCell};
    std::vector<Value> values;
    for (const Value& value : plan.sweep().axes[*axis].values)
        if (std::ranges::count(values, value) == 0) values.push_back(value);
    if (plan.sweep().settings.design == Design::list && plan.sweep().axes[*axis].isNumeric()) std::ranges::sort(values);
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
    const std::vector<bool> finished = results.finishedReplicates();
    const bool pools = results.plan.cells() > a.names.size() * b.names.size();
    for (std::size_t run = 0; run < results.rows.size(); ++run)
        if (const std::size_t cell = run / results.plan.replicates();
            pools ? finished[run % finished.size()] : results.rows[run].has_value())
            runs[a.ofCell[cell]][b.ofCell[cell]].push_back(run);
    return runs;
}

Failures failuresAmong(const SweepResults& results, std::span<const std::size_t> runs) {
    Failures failures;
    for (const std::size_t run : runs)
        if (const auto& row = results.rows[run]; row && row->outcome.failure != Failure::none)
            ++failures[row->outcome.failure];
    return failures;
}

std::string failuresInWords(const Failures& failures) {
    std::vector<std::string> parts;
    for (const auto& [failure, count] : failures)
        parts.push_back(fmt::format("{} in {}", inWords(failure), counted(count, "run")));
    return parts.empty() ? "" : "The goal was missed as " + joined(parts, "; ") + ".";
}

Table runsTable(const SweepResults& results, std::span<const std::size_t> only) {
    const SweepPlan& plan = results.plan;
    Table table{{"run", "replicate", "seed"}};
    for (const SweepAxis& axis : plan.sweep().axes) table.columns.push_back(axis.key);
    table.columns.insert(table.columns.end(), {"success", "steps", "time"});
    for (const MeasureEntry& measure : measureEntries()) table.columns.push_back(measure.name);
    table.columns.insert(table.columns.end(), {"splits", "state_hash", "error", "arrived", "score", "herd", "failure"});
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
        const std::optional<std::size_t> herd = plan.herdOf(run);
        cells.insert(cells.end(),
                     {row->splits, row->stateHash, row->error, row->arrived, row->score,
                      herd ? static_cast<double>(*herd + 1) : missing, std::string(nameOf(row->outcome.failure))});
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

} // namespace drover
