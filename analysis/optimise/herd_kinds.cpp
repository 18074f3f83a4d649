#include "analysis/optimise/herd_kinds.h"

#include "analysis/run/law_input.h"
#include "core/base/text.h"
#include "core/sim/judgement.h"
#include "core/sim/run.h"
#include "core/sim/scenario_checks.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// A dog that runs about within the herd changes nothing that it does.
bool ignoresDogs(const Scenario& given, Progress& progress) {
    Scenario alone = given;
    alone.unset("dogs.");
    alone.unset("run.duration");
    alone.assign({{"run.steps", 30.0}, {"run.record_every", 30.0}, {"goal.kind", "none"}, {"dogs.count", 0.0}});
    Scenario chased = alone;
    chased.assign({{"dogs.count", 1.0}, {"dogs.strategy", "chase"}, {"dogs.start", alone.complete().at("herd.start")}});
    const Tracks calm = runScenario(alone, progress).tracks;
    const Tracks driven = runScenario(chased, progress).tracks;
    return std::ranges::equal(calm.herdOf(calm.frames.back()), driven.herdOf(driven.frames.back()));
}

/// Why a herd can rank no dogs, as what follows its name; empty if it can.
std::string whyNoBasis(const Scenario& herd, Progress& progress) {
    const std::optional<Seen> seen = herd.traits().seen;
    if (seen && !(seen->dogDistance.high > 0))
        return "ignores dogs, so no dogs are better than others. Its rules were learned from a recording that had "
               "none. Learn them from one with a dog, or use a built-in herd.";
    if (herd.read<Judgement>().sawDog == false ||
        (herd.read<HerdSettings>().calibrated && !herd.model().withDogs.empty()))
        return "was fitted without a dog, so its answer to one is only assumed, and would say nothing of your "
               "animals. Fit a recording that has a dog, or use a built-in herd.";
    if (!seen && ignoresDogs(herd, progress))
        return "ignores dogs, so no dogs are better than others. Give it some fear of them, or choose another model.";
    return {};
}

/// What the animals of `herd` would be set to do in `task`, whose units it must have.
Scenario withHerdOf(const Scenario& task, const Scenario& herd) {
    const auto isOfTheAnimals = [catalog = herd.parameters()](const std::string& key) {
        return key.starts_with("law.") || key.starts_with("plausible.") || key.starts_with("judged.") ||
               (key.starts_with("herd.") && meaningOf(catalog, key) != Meaning::startPlace &&
                !isAmong(key, "herd.count herd.placement herd.positions herd.any_bearing"));
    };
    Settings given = task.given();
    const Settings complete = task.complete();
    for (const char* key : {"field.width", "field.height", "herd.start", "dogs.start", "goal.position"})
        given[key] = complete.at(key); // which would else follow the herd
    std::erase_if(given, [&](const auto& setting) { return isOfTheAnimals(setting.first); });
    std::ranges::copy_if(herd.given(), std::inserter(given, given.end()),
                         [&](const auto& setting) { return isOfTheAnimals(setting.first); });
    Scenario changed = task;
    changed.restore(std::move(given));
    const double duration = static_cast<double>(task.mostSteps()) * task.traits().timeStep;
    changed.set("run.steps", std::min(1e9, std::round(duration / changed.traits().timeStep)));

    // The dogs stay as they are, though their numbers follow the scale of a herd that was not fitted.
    const Scale from = task.read<HerdSettings>().bodyScale();
    const Scale to = changed.read<HerdSettings>().bodyScale();
    const Scale ratio{from.length / to.length, from.speed / to.speed};
    changed.write(readSettings<DogLimits>(task.given(), ratio));
    changed.write(readSettings<SightSettings>(task.given(), ratio));
    if (!task.strategy().ofUser) changed.write(readSettings<Briefing>(task.given(), ratio));
    return changed;
}

HerdKind kindOf(Scenario scenario, const Scenario& original) {
    const bool isEwes = fingerprintOfHerd(original) == fingerprintOfHerd(loadScenario("learned-flock"));
    const std::optional<Seen> seen = scenario.traits().seen;
    std::string name = scenario.model().name + " herd";
    if (original.read<HerdSettings>().calibrated) name = seen ? "learned herd" : "calibrated herd";
    return {isEwes ? "built-in flock of ewes" : name, std::move(scenario), realismInWords(original),
            judgementOf(original).auc.value_or(missing)};
}

/// The ewes, or else Drover's own sheep. In other units they are made as large and as fast as the task's own herd.
HerdKind builtInKindFor(const Scenario& task) {
    Scenario original = loadScenario("learned-flock");
    if (fingerprintOfHerd(original) == fingerprintOfHerd(task)) original = loadScenario("farm");
    Scale scale = task.read<HerdSettings>().bodyScale();
    if (task.read<RunSettings>().units() != Units())
        scale = {task.traits().spacing / original.traits().spacing,
                 task.traits().drivenSpeed / original.traits().drivenSpeed};
    Scenario scaled = original;
    scaled.assign({{"herd.length_scale", scale.length}, {"herd.speed_scale", scale.speed}});
    return kindOf(withHerdOf(task, scaled), original);
}

} // namespace

std::vector<HerdKind> herdKindsFor(const Scenario& task, std::span<const Scenario> fitted, bool withBuiltIn,
                                   Warnings& warnings, Progress& progress) {
    if (const std::string why = whyNoBasis(task, progress); !why.empty()) throw Error(task.name + ": this herd " + why);
    std::vector<HerdKind> kinds{kindOf(task, task)};
    const auto add = [&](HerdKind kind, std::string why) {
        try {
            if (why.empty()) checkScenario(kind.scenario);
            if (why.empty()) why = whyNoBasis(kind.scenario, progress);
        } catch (const Error& error) {
            why = fmt::format("cannot be run here. {}", error.what());
        }
        if (!why.empty()) {
            warnings.push_back({"herd_left_out", fmt::format("The {} is left out, as it {}", kind.name, why)});
            return;
        }
        const auto alike =
            std::ranges::count_if(kinds, [&](const HerdKind& one) { return one.name.starts_with(kind.name); });
        if (alike > 0) kind.name += fmt::format(" {}", alike + 1);
        kinds.push_back(std::move(kind));
    };
    for (const Scenario& herd : fitted) {
        if (std::ranges::count(kinds, fingerprintOfHerd(herd),
                               [](const HerdKind& one) { return fingerprintOfHerd(one.scenario); }) > 0)
            continue;
        const bool hasItsUnits = herd.read<RunSettings>().units() == task.read<RunSettings>().units();
        add(kindOf(withHerdOf(task, herd), herd), hasItsUnits ? "" : "has other units than this field.");
    }
    if (kinds.size() == 1 && withBuiltIn) add(builtInKindFor(task), {});
    // Every candidate meets the same herds, so their noise is found once.
    for (HerdKind& kind : kinds)
        if (kind.scenario.usesLaw())
            kind.scenario = keepingInput(withLawInput(kind.scenario, Probe(kind.scenario, nullptr, {}), progress));
    return kinds;
}

} // namespace drover
