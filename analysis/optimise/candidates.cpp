#include "analysis/optimise/candidates.h"

#include "analysis/calibrate/free_parameters.h"
#include "core/base/registry.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"
#include "core/dogs/strategy_registry.h"

#include <fmt/format.h>

namespace drover {
namespace {

bool hasSettingsToSearch(const StrategyEntry& strategy) {
    return std::ranges::any_of(strategy.parameters, [](const Parameter& one) { return one.search.has_value(); });
}

/// Without a top speed the pace is the dog's only limit, so it may fall but not rise.
bool isOnlyLimit(const Parameter& parameter, const Scenario& given) {
    return parameter.meaning == Meaning::dogSpeed && !given.read<DogLimits>().topSpeed;
}

} // namespace

Candidates::Candidates(Scenario given, const OptimiseSettings& settings)
    : given_(std::move(given)), mostDogs_(settings.mostDogs), strategies_(namesIn(settings.strategies)) {
    for (const std::string& name : strategies_)
        if (!entryNamed(strategies(), name, "strategy").runsByItself())
            throw UsageError("optimise.strategies has " + name + ", which needs a player or a recording.");
    if (!strategies_.empty()) return;
    for (const StrategyEntry& strategy : strategies())
        if (strategy.runsByItself() && (hasSettingsToSearch(strategy) || &strategy == &given_.strategy()))
            strategies_.push_back(strategy.name);
}

std::optional<Scenario> Candidates::own() const {
    const auto dogs = given_.read<DogSettings>();
    if (dogs.count < 1 || dogs.count > mostDogs_ || std::ranges::count(strategies_, dogs.strategy) == 0)
        return std::nullopt;
    return given_;
}

std::vector<Scenario> Candidates::usual(int dogs) const {
    std::vector<Scenario> all(strategies_.size(), given_);
    for (std::size_t s = 0; s < all.size(); ++s) {
        all[s].assign({{"dogs.strategy", strategies_[s]}, {"dogs.count", std::int64_t{dogs}}});
        if (&all[s].strategy() == &given_.strategy()) continue;
        for (const Parameter& parameter : all[s].strategy().parameters)
            if (parameter.search && !isOnlyLimit(parameter, given_)) all[s].unset(parameter.key);
    }
    return all;
}

Scenario Candidates::varied(Scenario parent, double stride, Random& random) const {
    const Settings now = parent.complete();
    const int dogs = parent.read<DogSettings>().count + (random.chance(0.25) ? 1 : 0) - (random.chance(0.25) ? 1 : 0);
    std::vector<Assignment> changes{{"dogs.count", std::int64_t{std::clamp(dogs, 1, mostDogs_)}}};
    for (const Parameter& parameter : parent.strategy().parameters) {
        if (!parameter.search) continue;
        FreeParameter free{parameter.key, *parameter.search};
        if (isOnlyLimit(parameter, given_)) {
            const double own = std::get<double>(withDefaults(given_.given(), {parameter}).at(parameter.key));
            free.range = {std::min(free.range.low, own / 2), own};
        }
        const double place = free.placeOf(std::get<double>(now.at(parameter.key))) + stride * random.normal();
        const double value = *parseNumber(fmt::format("{:.2g}", free.valueAt(std::clamp(place, 0.0, 1.0))));
        changes.push_back({parameter.key, parameter.range.clamp(free.range.clamp(value))});
    }
    parent.assign(changes);
    return parent;
}

Sweep Candidates::sweepOf(std::span<const Scenario> candidates) const {
    Catalog varied{sweptParameter(given_, "dogs.strategy"), sweptParameter(given_, "dogs.count")};
    std::vector<Settings> values;
    for (const Scenario& candidate : candidates) {
        values.push_back(candidate.complete());
        for (const Parameter& parameter : candidate.strategy().parameters)
            if (parameter.search && findParameter(varied, parameter.key) == nullptr) varied.push_back(parameter);
    }
    Sweep sweep{given_.name, given_, {.design = Design::list}};
    for (const Parameter& parameter : varied) {
        SweepAxis& axis = sweep.axes.emplace_back(SweepAxis{parameter.key});
        for (const Settings& own : values)
            axis.values.push_back(own.contains(axis.key) ? own.at(axis.key) : parameter.fallback.value());
    }
    return sweep;
}

std::string teamOf(const Scenario& candidate) {
    const auto dogs = candidate.read<DogSettings>();
    return dogs.strategy + " with " + counted(static_cast<std::size_t>(dogs.count), "dog");
}

std::string searchedSettingsOf(const Scenario& candidate) {
    const Settings values = candidate.complete();
    std::vector<std::string> parts;
    for (const Parameter& parameter : candidate.strategy().parameters)
        if (parameter.search)
            parts.push_back(parameter.key.substr(parameter.key.find('.') + 1) + ' ' +
                            plainText(values.at(parameter.key)));
    return joined(parts);
}

std::string searchedSettingsInWords(const Scenario& candidate) {
    const Settings values = candidate.complete();
    std::vector<std::string> parts;
    for (const Parameter& parameter : candidate.strategy().parameters)
        if (parameter.search) parts.push_back(lowered(parameter.label) + " = " + plainText(values.at(parameter.key)));
    return joined(parts, "; ");
}

bool differOnlyInDogs(Scenario a, Scenario b) {
    a.unset("dogs.");
    b.unset("dogs.");
    return a.given() == b.given();
}

} // namespace drover
