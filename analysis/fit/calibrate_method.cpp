#include "analysis/calibrate/simulator.h"
#include "analysis/fit/calibration_chapter.h"
#include "analysis/fit/fit_method.h"
#include "analysis/fit/users_scenario.h"
#include "analysis/learn/learning.h"
#include "core/base/registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>

namespace drover {
namespace {

/// The rules of the recording, if it has a dog to learn and that is wanted.
std::optional<Scenario> rulesWithADog(const FitTask& task, Warnings& warnings) {
    if (readSettings<CalibrateSettings>(task.settings).dog == CalibrationDog::replay || !task.evidence.hasDog())
        return std::nullopt;
    std::string why = "It is seen too seldom.";
    try {
        if (auto dog = learnDog(task.tracks, task.evidence.faults(), task.seed(), task.progress)) return dog;
    } catch (const Error& error) {
        why = error.what();
    }
    warnings.push_back(
        {"dog_not_learned", "The recorded dog is replayed, as it could not be learned. " + why, "calibrate.dog"});
    return std::nullopt;
}

/// `scenario` with the dog that it is fitted beside.
Scenario withItsDog(Scenario scenario, const std::optional<Scenario>& rules, const FitTask& task) {
    if (rules) return withKeysOf(withKeysOf(std::move(scenario), *rules, "dogs."), *rules, "goal.radius");
    const bool wantsReplay = readSettings<CalibrateSettings>(task.settings).dog == CalibrationDog::replay;
    scenario.set("dogs.recorded", wantsReplay || task.evidence.hasDog() ? "replay" : "start");
    if (!wantsReplay && task.tracks.units == Units() && !scenario.read<DogLimits>().topSpeed)
        scenario.write(sheepdogLimits);
    return scenario;
}

/// Of the scenario's own model, or else of the `rival` of that name.
Fitted calibrate(const FitTask& task, const std::string& rival) {
    auto options = readSettings<CalibrateSettings>(task.settings);
    const Target target = task.evidence.targetOf(task.tracks, task.progress);
    Warnings warnings;
    const std::optional<Scenario> rules = rulesWithADog(task, warnings);
    Scenario scenario = withItsDog(task.start, rules, task);
    Calibration made{.dogIsLearned = rules.has_value()};
    if (options.bodies) made.bodies = giveBodySize(scenario, target.measured());
    if (made.bodies != BodySource::none) scenario.set("herd.bodies", true);
    if (!rival.empty()) {
        options.parameters.clear();
        scenario.assign({{"herd.model", rival}, {"herd.calibrated", false}});
        if (rules && &scenario.model() == &rules->model()) scenario = withKeysOf(scenario, *rules, "herd.");
    }
    std::vector<std::string> measures = namesIn(options.measures);
    if (rules && !task.settings.contains("calibrate.measures")) measures.emplace_back("dog_distance");
    if (!scenario.read<LawUse>().enabled) std::erase(measures, "law");
    made.fit = fitModel(scenario, target, distributionObjective(target, measures), options, task.effort, task.progress);

    Fitted fitted = fittedBy(made, task.start, task.effort);
    fitted.scenario = withItsDog(fitted.scenario, rules, task);
    append(fitted.warnings, warnings);
    return fitted;
}

Fitted asPublished(const FitTask& task, const HerdModelEntry& model) {
    Fitted fitted{loadScenario(model.published)};
    fitted.scenario = withItsDog(fitted.scenario, rulesWithADog(task, fitted.warnings), task);
    fitted.scenario.set("herd.calibrated", true); // which keeps its lengths and speeds
    return fitted;
}

std::vector<Rival> rivalsOfCalibration(const Evidence& evidence, const Scenario& start, const Settings& settings) {
    const std::string names = readSettings<CalibrateSettings>(settings).rivals;
    std::vector<Rival> rivals;
    for (const std::string& name : lowered(trimmed(names)) == "all" ? namesOf(herdModels()) : namesIn(names))
        if (&entryNamed(herdModels(), name, "herd model") != &start.model())
            rivals.push_back({name, [name](const FitTask& task) { return calibrate(task, name); }});
    // Their numbers are in metres and for driven sheep, so they suit no other recording.
    for (const HerdModelEntry& model : herdModels())
        if (!model.published.empty() && evidence.fitted().units == Units() && evidence.hasDog())
            rivals.push_back(
                {model.name + " as published", [&model](const FitTask& task) { return asPublished(task, model); }});
    return rivals;
}

} // namespace

/// Searches the scenario's own model until its group measures are distributed as the recording's.
FitMethod calibrateMethod() {
    return {.name = "calibrate",
            .summary = "Calibrate the chosen model",
            .parameters = parametersOf<CalibrateSettings>(),
            .whyUnsuited = [](const Evidence& evidence, const Scenario& start) -> std::string {
                if (evidence.estimator().orientation != Orientation::body || start.traits().hasAxis) return {};
                return fmt::format("This recording shows its order in the bodies' axes, and the model {} has none.",
                                   start.model().name);
            },
            .fit = [](const FitTask& task) { return calibrate(task, {}); },
            .describe =
                [](const std::shared_ptr<const FittedHerd>& herd, Chapter& chapter) {
                    // Its figures take no prefix within a study, so those that a comparison also has are named apart.
                    chapter.figurePrefix.clear();
                    for (Figure& figure : chapter.figures)
                        if (figure.name == "paths" || figure.name == "classifier" || figure.name == "forecast")
                            figure.name.insert(0, "fitted_");
                    describeCalibration(herd, chapter);
                },
            .rivals = rivalsOfCalibration};
}

} // namespace drover
