#include "analysis/sweep/sweep.h"

#include "analysis/run/law_input.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/plausible_herds.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {
namespace {

Value placeIn(Range range, double share, bool logarithmic, bool whole) {
    const double value =
        logarithmic ? range.low * std::pow(range.high / range.low, share) : std::lerp(range.low, range.high, share);
    if (whole) return static_cast<std::int64_t>(std::llround(value));
    return range.clamp(*parseNumber(fmt::format("{:.10g}", value)));
}

/// One value from each of `count` equal strata, in a random order.
std::vector<Value> stratified(const SweepAxis& axis, std::size_t count, Random random) {
    std::vector<Value> values;
    for (std::size_t stratum = 0; stratum < count; ++stratum) {
        const double share = (static_cast<double>(stratum) + random.uniform()) / static_cast<double>(count);
        const bool whole = std::holds_alternative<std::int64_t>(axis.values[0]);
        const double half = whole && !axis.logarithmic ? 0.499 : 0; // so that the ends are as likely as the rest
        values.push_back(
            axis.range ? placeIn({axis.range->low - half, axis.range->high + half}, share, axis.logarithmic, whole)
                       : axis.values[stratum * axis.values.size() / count]);
        std::swap(values.back(), values[random.below(values.size())]);
    }
    return values;
}

} // namespace

void SweepSettings::describe(Schema<SweepSettings>& s) {
    using S = SweepSettings;
    s.add(&S::replicates, {.key = "replicates",
                           .label = "Runs of each",
                           .range = {1, 100'000},
                           .help = "How many seeds each combination of values is run with."});
    s.add(&S::seed,
          {.key = "seed", .range = {0, 4'294'967'295}, .help = "The replicates' seeds follow from this one."});
    s.add(&S::design, {.key = "design",
                       .label = "Combine values",
                       .choices = {"grid", "latin", "list"},
                       .choiceLabels = {"all with all", "as a Latin hypercube", "in the order listed"},
                       .help = "Every combination of the values; a Latin hypercube of them; or the first of each "
                               "together, then the second, and so on."});
    s.add(&S::samples, {.key = "samples",
                        .label = "Combinations",
                        .range = {1, 100'000},
                        .help = "How many combinations a Latin hypercube has."});
    s.add(&S::settle, {.key = "settle",
                       .label = "First steps to ignore",
                       .range = {0, 1e9},
                       .help = "The measures of a run leave out this many steps at its start."});
    s.add(&S::herds, {.key = "herds",
                      .label = "Plausible herds",
                      .range = {0, 100'000},
                      .unset = "automatic",
                      .help = "How many of a fitted scenario's plausible herds the replicates take in turn. If not "
                              "given, one for every two replicates; 0 keeps to the fitted herd."});
}

bool Sweep::runsUserCode() const {
    return std::ranges::any_of(withEachRule(), &Scenario::runsUserCode);
}

std::vector<Scenario> Sweep::withEachRule() const {
    std::vector<Scenario> all{scenario};
    for (const SweepAxis& axis : axes)
        if (axis.key == "herd.model" || axis.key == "dogs.strategy")
            for (const Value& value : axis.values) all.emplace_back(scenario).set(axis.key, value);
    return all;
}

Parameter sweptParameter(const Scenario& scenario, const std::string& key) {
    if (key == "run.seed") throw UsageError("run.seed cannot be varied: replicates and seed decide it.");
    Catalog all = scenario.parameters();
    for (const HerdModelEntry& model : herdModels())
        all.insert(all.end(), model.parameters.begin(), model.parameters.end());
    for (const StrategyEntry& strategy : strategies())
        all.insert(all.end(), strategy.parameters.begin(), strategy.parameters.end());
    Settings unused;
    if (findParameter(all, key) == nullptr) assign(unused, all, {key, {}}); // throws, with the nearest key
    return *findParameter(all, key);
}

SweepAxis listedAxis(const Parameter& parameter, const std::vector<Value>& values) {
    if (values.empty()) throw UsageError(parameter.key + " is varied over no values.");
    SweepAxis axis{parameter.key};
    if (values == std::vector<Value>{"all"} && parameter.key == "herd.model") {
        for (const HerdModelEntry& model : herdModels()) axis.values.emplace_back(model.name);
        return axis;
    }
    if (values == std::vector<Value>{"all"} && parameter.key == "dogs.strategy") {
        for (const StrategyEntry& strategy : strategies())
            if (strategy.runsByItself()) axis.values.emplace_back(strategy.name);
        return axis;
    }
    for (const Value& value : values) axis.values.push_back(checked(parameter, value));
    return axis;
}

SweepAxis rangedAxis(const Parameter& parameter, Range range, std::size_t count, bool logarithmic) {
    if (parameter.kind != Kind::number && parameter.kind != Kind::integer)
        throw UsageError(parameter.key + " is not a number, so its values must be listed.");
    if (range.empty())
        throw UsageError(fmt::format("{} runs from {} to {}, but the lower end must come first.", parameter.key,
                                     range.low, range.high));
    if (logarithmic && range.low <= 0)
        throw UsageError(parameter.key + " has a logarithmic range, which must be positive.");
    for (const double end : {range.low, range.high}) checked(parameter, end);
    SweepAxis axis{parameter.key, {}, range, logarithmic};
    for (std::size_t i = 0; i < count; ++i) {
        Value value = placeIn(range, count > 1 ? static_cast<double>(i) / static_cast<double>(count - 1) : 0,
                              logarithmic, parameter.kind == Kind::integer);
        if (axis.values.empty() || value != axis.values.back()) axis.values.push_back(std::move(value));
    }
    return axis;
}

SweepPlan::SweepPlan(Sweep sweep) : sweep_(std::move(sweep)), plausible_(plausibleHerdCount(sweep_.scenario)) {
    const Design design = sweep_.settings.design;
    const bool latin = design == Design::latin;
    double cells = latin ? sweep_.settings.samples : 1;
    const Catalog ofAll = parametersOf<HerdSettings, DogSettings, DogLimits, SightSettings>();
    for (const SweepAxis& axis : sweep_.axes) {
        const auto count = static_cast<double>(axis.values.size());
        if (!latin) cells = design == Design::grid ? cells * count : count;
        if (design == Design::list && axis.values.size() != sweep_.axes[0].values.size())
            throw Error(fmt::format("{}: its design is list, so {} needs as many values as {}.", sweep_.name, axis.key,
                                    sweep_.axes[0].key));
        ofARule_.push_back((axis.key.starts_with("herd.") || axis.key.starts_with("dogs.")) &&
                           findParameter(ofAll, axis.key) == nullptr);
    }
    const int wanted = sweep_.settings.herds.value_or(
        std::max(std::min(3, sweep_.settings.replicates), sweep_.settings.replicates / 2));
    herds_ = std::min({plausible_, replicates(), static_cast<std::size_t>(wanted)});
    if (cells * sweep_.settings.replicates > Sweep::mostRuns)
        throw Error(fmt::format("{}: it would make {} runs, over the limit of {}.", sweep_.name,
                                rounded(cells * sweep_.settings.replicates), withCommas(Sweep::mostRuns)));
    cells_ = static_cast<std::size_t>(cells);
    for (std::uint32_t a = 0; a < sweep_.axes.size() && latin; ++a)
        sampled_.push_back(stratified(sweep_.axes[a], cells_, Random(sweep_.settings.seed, 0, a, Purpose::analysis)));
}

Value SweepPlan::valueOf(std::size_t cell, std::size_t axis) const {
    if (!sampled_.empty()) return sampled_[axis][cell];
    if (sweep_.settings.design == Design::list) return sweep_.axes[axis].values[cell];
    for (std::size_t later = axis + 1; later < sweep_.axes.size(); ++later) cell /= sweep_.axes[later].values.size();
    return sweep_.axes[axis].values[cell % sweep_.axes[axis].values.size()];
}

std::int64_t SweepPlan::seedOf(std::size_t run) const {
    // Consecutive from a random start, so that no two replicates can share one.
    return static_cast<std::uint32_t>(derivedSeed(sweep_.settings.seed, 0) + run % replicates());
}

std::optional<std::size_t> SweepPlan::herdOf(std::size_t run) const {
    if (herds_ == 0) return std::nullopt;
    return (derivedSeed(sweep_.settings.seed, 1) + run % replicates() % herds_) % plausible_;
}

std::optional<std::string> SweepPlan::ruleWithout(std::size_t cell, std::size_t axis) const {
    if (!ofARule_[axis]) return std::nullopt;
    const std::string& key = sweep_.axes[axis].key;
    const auto lackedBy = [&](const auto& entries, const char* choice, const std::string& given) {
        const auto varied = std::ranges::find(sweep_.axes, choice, &SweepAxis::key);
        const std::string name =
            varied == sweep_.axes.end() ? given : plainText(valueOf(cell, varied - sweep_.axes.begin()));
        return findParameter(entryNamed(entries, name, choice).parameters, key) == nullptr ? std::optional(name)
                                                                                           : std::nullopt;
    };
    return key.starts_with("dogs.") ? lackedBy(strategies(), "dogs.strategy", sweep_.scenario.strategy().name)
                                    : lackedBy(herdModels(), "herd.model", sweep_.scenario.model().name);
}

std::string SweepPlan::describe(std::size_t cell, std::span<const std::size_t> axes) const {
    std::vector<std::string> parts;
    for (const std::size_t axis : axes)
        if (const std::string& key = sweep_.axes[axis].key; !ruleWithout(cell, axis))
            parts.push_back(key.substr(key.find('.') + 1) + ' ' + plainText(valueOf(cell, axis)));
    return joined(parts);
}

Scenario SweepPlan::givenScenarioOf(std::size_t cell) const {
    std::vector<Assignment> assignments{{"run.seed", sweep_.settings.seed}};
    for (std::size_t a = 0; a < sweep_.axes.size(); ++a)
        if (!ruleWithout(cell, a)) assignments.push_back({sweep_.axes[a].key, valueOf(cell, a)});
    Scenario scenario = sweep_.scenario;
    scenario.assign(assignments);
    return scenario;
}

Scenario SweepPlan::scenarioOfCell(std::size_t cell, Progress& progress) const {
    const Scenario scenario = givenScenarioOf(cell);
    return scenario.usesLaw() ? withLawInput(scenario, Probe(scenario, nullptr, {}), progress) : scenario;
}

Scenario SweepPlan::scenarioOfRun(Scenario ofCell, std::size_t run) const {
    if (const auto herd = herdOf(run); herd && plausibleHerdCount(ofCell) > *herd) {
        std::vector<std::string> varied(sweep_.axes.size());
        std::ranges::transform(sweep_.axes, varied.begin(), &SweepAxis::key);
        ofCell = plausibleHerd(std::move(ofCell), *herd, varied);
    }
    ofCell.set("run.seed", seedOf(run));
    ofCell.name = fmt::format("{}, run {}", sweep_.name, run + 1);
    return ofCell;
}

} // namespace drover
