#include "analysis/measure/group_measures.h"
#include "app/python/bindings.h"
#include "core/base/registry.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"

#include <fmt/format.h>

namespace drover {
namespace {

using Numbers = std::map<std::string, double>;
/// Name, default, lowest, highest, unit, help, and whether it is searched.
using Declared = std::tuple<std::string, double, double, double, std::string, std::string, bool>;

// The registries outlive Python, so they hold only names, and the functions stay in this module.
py::module_ userRules() {
    return py::module_::import("drover._rules");
}

Unit unitNamed(const std::string& symbol) {
    const std::vector<Unit> known{{},
                                  units::metre,
                                  units::second,
                                  units::metrePerSecond,
                                  units::metrePerSecondSquared,
                                  units::perMetre,
                                  units::perSecond,
                                  units::squareMetre,
                                  units::radian,
                                  units::radianPerSecond,
                                  units::degree,
                                  units::degreePerSecond};
    const auto found = std::ranges::find(known, symbol, &Unit::symbol);
    if (found != known.end()) return *found;
    std::vector<std::string> symbols(known.size() - 1);
    std::ranges::transform(std::span(known).subspan(1), symbols.begin(), &Unit::symbol);
    throw UsageError(fmt::format("There is no unit {}. The units are {}.", inQuotes(symbol), joined(symbols)));
}

Catalog catalogOf(const std::string& section, const std::vector<Declared>& declared, const Catalog& taken) {
    Catalog catalog;
    for (const auto& [name, fallback, low, high, symbol, help, searched] : declared) {
        Parameter parameter{.key = fmt::format("{}.{}", section, name),
                            .label = inWords(name),
                            .unit = unitNamed(symbol),
                            .range = {low, high},
                            .shown = Shown::folded,
                            .search = searched ? std::optional(Range{low, high}) : std::nullopt,
                            .help = help};
        if (findParameter(taken, parameter.key) != nullptr)
            throw UsageError(parameter.key + " is already one of Drover's settings. Give the parameter another name.");
        parameter.fallback = checked(parameter, fallback);
        catalog.push_back(std::move(parameter));
    }
    return catalog;
}

/// By their names without the section, stretched to the scale of the herd.
Numbers numbersOf(const Catalog& catalog, const Settings& settings, Scale scale) {
    Numbers numbers;
    for (const Parameter& parameter : catalog) {
        const auto given = settings.find(parameter.key);
        const Value value = given != settings.end() ? checked(parameter, given->second) : parameter.fallback.value();
        numbers[parameter.key.substr(parameter.key.find('.') + 1)] =
            std::get<double>(value) * scale.factorFor(parameter.unit.dimension);
    }
    return numbers;
}

/// A user's function within one simulation. Its failures pass as Python's own exceptions, which nothing in Drover
/// takes for a run that merely failed.
class UserRule {
public:
    UserRule(const char* kind, std::string name, Numbers numbers)
        : kind_(kind), name_(std::move(name)), numbers_(std::move(numbers)) {}
    UserRule(const UserRule&) = delete;
    UserRule& operator=(const UserRule&) = delete;
    ~UserRule() {
        if (started_ == nullptr) return;
        const PyGILState_STATE held = PyGILState_Ensure();
        Py_DecRef(started_);
        PyGILState_Release(held);
    }

    /// Of a View or a DogView.
    template <class World>
    std::vector<Vec2> velocities(const World& view) const {
        const InUserCode held;
        if (started_ == nullptr) started_ = userRules().attr("Run")(kind_, name_, numbers_).release().ptr();
        const auto present = std::make_shared<bool>();
        const py::dict state = stateOf(view, [seen = std::weak_ptr(present)] {
            if (seen.expired()) throw UsageError(worldIsOld);
        });
        return pointsIn(py::handle(started_)(state));
    }

private:
    const char* kind_;
    std::string name_;
    Numbers numbers_;
    mutable PyObject* started_ = nullptr;
};

class UserModel : public HerdModel {
public:
    UserModel(const std::string& name, const Numbers& numbers, const HerdTraits& traits)
        : rule_("herd model", name, numbers), traits_(traits) {}

    HerdTraits traits() const override { return traits_; }
    StateColumns columns() const override { return {.fear = Written::never, .escape = Written::never}; }
    void advance(const View& view, HerdState& next) const override {
        const std::vector<Vec2> velocities = rule_.velocities(view);
        for (std::size_t slot = 0; slot < view.herd.size(); ++slot) {
            const Vec2 velocity = velocities.at(view.herd.id(slot));
            next.setMotion(slot, unit(velocity, view.herd.heading(slot)), length(velocity));
        }
    }

private:
    UserRule rule_;
    HerdTraits traits_;
};

class UserStrategy : public Strategy {
public:
    UserStrategy(const std::string& name, const Numbers& numbers) : rule_("strategy", name, numbers) {}

    void steer(const DogView& view, std::span<Dog> next) const override {
        const std::vector<Vec2> velocities = rule_.velocities(view);
        for (std::size_t d = 0; d < next.size(); ++d) {
            next[d].velocity = velocities.at(d);
            next[d].target = next[d].position + view.dt * velocities[d];
        }
    }

private:
    UserRule rule_;
};

void requireNoneRunning() {
    if (isAnyRunning()) throw UsageError("Rules cannot be added or forgotten while a call of Drover is running.");
}

template <class Entry>
bool forgetIn(std::vector<Entry>& entries, const std::string& name) {
    return std::erase_if(entries, [&](const Entry& entry) { return entry.name == name && entry.ofUser; }) > 0;
}

/// It replaces an earlier one of the user's, as when a notebook's cell is run again.
template <class Entry>
void enter(std::vector<Entry>& entries, Entry entry) {
    requireNoneRunning();
    forgetIn(entries, entry.name);
    if (std::ranges::count(entries, entry.name, &Entry::name) > 0)
        throw UsageError("Drover already has one named " + inQuotes(entry.name) + ". Give the function another name.");
    entries.push_back(std::move(entry));
}

void addModel(const std::string& name, const std::string& summary, const std::vector<Declared>& declared,
              double timeStep, const Numbers& sizes) {
    Parameter step = fixedStepParameter();
    step.key = "herd." + step.key;
    step.fallback = checked(step, timeStep);
    Catalog taken = parametersOf<HerdSettings, Temperament>();
    taken.push_back(step);
    Catalog catalog = catalogOf("herd", declared, taken);
    catalog.push_back(step);
    const auto make = [=](const Settings& settings, Scale scale) {
        Numbers numbers = numbersOf(catalog, settings, scale);
        const double spacing = sizes.at("spacing") * scale.length;
        const double speed = sizes.at("speed") * scale.speed;
        const HerdTraits traits{.timeStep = numbers.extract("time_step").mapped(),
                                .personalSpace = spacing,
                                .spacing = spacing,
                                .flightDistance = sizes.at("flight_distance") * scale.length,
                                .calmSpeed = speed,
                                .drivenSpeed = speed,
                                .fleeSpeed = 2 * speed,
                                .advancesAtOnce = true};
        return std::make_unique<UserModel>(name, numbers, traits);
    };
    enter(herdModels(), {.name = name, .summary = summary, .parameters = catalog, .make = make, .ofUser = true});
}

void addStrategy(const std::string& name, const std::string& summary, const std::vector<Declared>& declared) {
    const Catalog catalog = catalogOf("dogs", declared, parametersOf<DogSettings, DogLimits, SightSettings>());
    const auto make = [=](const StrategyInput& input) {
        return std::make_unique<UserStrategy>(name, numbersOf(catalog, input.settings, input.bodyScale));
    };
    enter(strategies(), {.name = name, .summary = summary, .parameters = catalog, .make = make, .ofUser = true});
}

void addMeasure(const std::string& name, const std::string& symbol) {
    const auto measure = [name](std::span<const Vec2> herd, std::span<const Vec2> velocities,
                                std::span<const Vec2> dogs, Vec2 period) {
        const InUserCode held;
        return userRules()
            .attr("measured")(name, bytesOf(herd), bytesOf(velocities), bytesOf(dogs), Pair{period.x, period.y})
            .cast<double>();
    };
    enter(measureEntries(),
          {.name = name, .label = inWords(name), .dimension = unitNamed(symbol).dimension, .ofUser = measure});
}

bool forgetRule(const std::string& name) {
    requireNoneRunning();
    const std::array found{forgetIn(herdModels(), name), forgetIn(strategies(), name),
                           forgetIn(measureEntries(), name)};
    return std::ranges::count(found, true) > 0;
}

} // namespace

void bindRules(py::module_& module) {
    module.def("add_model", addModel);
    module.def("add_strategy", addStrategy);
    module.def("add_measure", addMeasure);
    module.def("forget", forgetRule);
}

} // namespace drover
