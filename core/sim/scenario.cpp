#include "core/sim/scenario.h"

#include "core/base/registry.h"
#include "core/base/toml_file.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/mapped_field.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double usualMostRows = 5e6;

bool isChoice(const Assignment& assignment) {
    return assignment.key == "herd.model" || assignment.key == "dogs.strategy";
}

template <class Entry>
void refuseKeyOfAnother(const Assignment& assignment, const std::vector<Entry>& entries, const char* kind,
                        const std::string& chosen) {
    for (const Entry& entry : entries) {
        if (findParameter(entry.parameters, assignment.key) == nullptr) continue;
        const std::string message =
            fmt::format("{} belongs to the {} {}, but the {} is {}.", assignment.key, kind, entry.name, kind, chosen);
        if (assignment.place.empty()) throw UsageError(message);
        throw Error(assignment.place + ": " + message);
    }
}

} // namespace

bool Scenario::ownsKey(std::string_view key) {
    const std::string_view section = key.substr(0, key.find('.'));
    constexpr std::array sections{"run", "field", "herd", "dogs", "goal", "law", "plausible", "judged"};
    return std::ranges::find(sections, section) != sections.end();
}

const HerdModelEntry& Scenario::model() const {
    return entryNamed(herdModels(), read<HerdSettings>().model, "herd model");
}

const StrategyEntry& Scenario::strategy() const {
    return entryNamed(strategies(), read<DogSettings>().strategy, "strategy");
}

Units Scenario::units() const {
    Units own = read<RunSettings>().units();
    if (const auto place = given_.find("field.place"); place != given_.end() && own.inMetres())
        own.inFile.origin = Vec2{std::get<Pair>(place->second)[0], std::get<Pair>(place->second)[1]};
    return own;
}

HerdTraits Scenario::traits() const {
    return model().make(given_, read<HerdSettings>().scale())->traits();
}

std::int64_t Scenario::mostSteps() const {
    const auto run = read<RunSettings>();
    if (!run.duration) return run.steps;
    return std::llround(std::min(static_cast<double>(run.steps), *run.duration / traits().timeStep));
}

Vec2 Scenario::bodySize() const {
    auto herd = read<HerdSettings>();
    herd.bodies = herd.bodies || traits().hasAxis;
    return herd.bodySize();
}

Catalog Scenario::parameters() const {
    Catalog all;
    for (const Catalog& part :
         {parametersOf<RunSettings, FieldSettings, HerdSettings>(), model().parameters,
          parametersOf<DogSettings, DogLimits, SightSettings>(), strategy().parameters, parametersOf<GoalSettings>(),
          lawParameters(), parametersOf<PlausibleSettings, Judgement>()})
        all.insert(all.end(), part.begin(), part.end());
    // A script may have added to these since they were declared.
    std::ranges::find(all, "herd.model", &Parameter::key)->choices = namesOf(herdModels());
    std::ranges::find(all, "dogs.strategy", &Parameter::key)->choices = namesOf(strategies());
    return all;
}

Settings Scenario::complete() const {
    auto run = read<RunSettings>();
    auto field = read<FieldSettings>();
    auto herd = read<HerdSettings>();
    auto dogs = read<DogSettings>();
    auto goal = read<GoalSettings>();
    const auto tenths = [](double value) { return std::round(10 * value) / 10; };

    const double rows = static_cast<double>(mostSteps()) * (herd.count + dogs.count);
    run.recordEvery = run.recordEvery.value_or(std::max(1.0, std::ceil(rows / usualMostRows)));
    const HerdTraits own = traits();
    const double herdRadius = own.personalSpace * std::sqrt(herd.count);
    if (own.groundEach > 0 && !herd.startRadius)
        herd.startRadius = std::min(std::sqrt(herd.count * own.groundEach / pi), 1e5);
    herd.startRadius = herd.startRadius.value_or(std::min(tenths(herdRadius), 1e5));
    const double width = field.width.value_or(std::clamp(10 * std::ceil(0.6 * herdRadius), 90.0, 1e5));
    const double height = field.height.value_or(std::ceil(0.8 * width));
    field.width = width;
    field.height = height;
    const auto within = [&](double east, double north) {
        if (field.arena.empty()) return Vec2{tenths(east * width), tenths(north * height)};
        const Field ground(field);
        const auto [centre, size] = ground.bounds();
        return ground.nearestFree(centre + Vec2{(east - 0.5) * size.x, (north - 0.5) * size.y}).value_or(centre);
    };
    if (!herd.start) herd.start = within(0.27, 0.35);
    if (!dogs.start) dogs.start = within(0.08, 0.08);
    if (!goal.position) goal.position = within(0.8, 0.75);

    Settings all = withDefaults(given_, parameters());
    writeSettings(run, all);
    writeSettings(field, all);
    writeSettings(herd, all);
    writeSettings(dogs, all);
    writeSettings(goal, all);
    return all;
}

void Scenario::choose(const Assignment& choice) {
    const HerdModelEntry& oldModel = model();
    const StrategyEntry& oldStrategy = strategy();
    drover::assign(given_, parameters(), choice);
    // Two models may use one key for different things. Built-in strategies agree on theirs, so those that still fit are
    // kept.
    if (&model() != &oldModel) {
        for (const Parameter& parameter : oldModel.parameters) given_.erase(parameter.key);
        unset("plausible.");
        unset("judged.");
        if (!oldStrategy.ofUser) write(Briefing());
    }
    if (&strategy() != &oldStrategy && (strategy().ofUser || oldStrategy.ofUser))
        for (const Parameter& parameter : oldStrategy.parameters) given_.erase(parameter.key);
    const Catalog catalog = parameters();
    std::erase_if(given_, [&](const auto& setting) { return findParameter(catalog, setting.first) == nullptr; });
}

void Scenario::assign(const std::vector<Assignment>& assignments) {
    Scenario changed = *this;
    for (const Assignment& assignment : assignments)
        if (isChoice(assignment))
            changed.choose(assignment);
        else if (assignment.key == "field.outline")
            takeOutline(changed.given_, plainText(assignment.value));
    const Catalog catalog = changed.parameters();
    for (const Assignment& assignment : assignments) {
        if (findParameter(catalog, assignment.key) == nullptr) {
            refuseKeyOfAnother(assignment, herdModels(), "model", changed.model().name);
            refuseKeyOfAnother(assignment, strategies(), "strategy", changed.strategy().name);
        }
        drover::assign(changed.given_, catalog, assignment);
        changed.fieldGiven = changed.fieldGiven || assignment.key.starts_with("field.");
    }
    changed.unset("field.outline");
    *this = std::move(changed);
}

void Scenario::unset(std::string_view key) {
    std::erase_if(given_, [&](const auto& setting) {
        return key.ends_with('.') ? setting.first.starts_with(key) : setting.first == key;
    });
}

void Scenario::setLaw(const Settings& law) {
    const LawMode mode = read<LawUse>().mode;
    unset("law.");
    write(LawUse{.mode = mode});
    for (const auto& [key, value] : law) given_.insert_or_assign(key, value);
}

bool Scenario::restartsFor(const Scenario& other) const {
    const auto valueIn = [](const Scenario& scenario, const Parameter& parameter) {
        const auto found = scenario.given_.find(parameter.key);
        return found != scenario.given_.end() ? found->second : parameter.fallback;
    };
    return name != other.name || std::ranges::any_of(parameters(), [&](const Parameter& parameter) {
               return parameter.restarts && valueIn(*this, parameter) != valueIn(other, parameter);
           });
}

} // namespace drover
