#include "analysis/calibrate/calibration.h"

#include "analysis/calibrate/free_parameters.h"
#include "analysis/clean/unbroken.h"
#include "analysis/learn/learning.h"
#include "analysis/run/law_input.h"
#include "core/base/registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>

namespace drover {
namespace {

constexpr double mostRowsToFit = 250'000;

/// The chosen frames of some trials, with every clip cut short alike if they are very many.
Tracks trialsOf(const Tracks& tracks, const Selection& selection, const std::vector<bool>& heldOut, bool wanted,
                Warnings& warnings) {
    Tracks part = framesWhere(tracks, [&](std::size_t f) {
        return heldOut[tracks.clips[tracks.frames[f].clip].trial] == wanted && selection.hasFrame(f);
    });
    const double share = mostRowsToFit / static_cast<double>(part.herdObservations());
    if (share >= 1) return part;
    warnings.push_back(
        {"clips_shortened", fmt::format("Only the first {} % of each {} clip is used, to keep within {} observations.",
                                        rounded(100 * share, 2), wanted ? "held-out" : "fitted",
                                        withCommas(static_cast<std::size_t>(mostRowsToFit)))});
    return framesWhere(part, [&](std::size_t f) {
        const Clip& clip = part.clips[part.frames[f].clip];
        return static_cast<double>(f - clip.firstFrame) <
               std::max(40.0, share * static_cast<double>(clip.endFrame - clip.firstFrame));
    });
}

/// The fitted herd and law in the user's own scenario.
Scenario ordinary(Scenario own, const Scenario& fitted) {
    std::vector<Assignment> assignments;
    for (const char* section : {"law.", "plausible."}) own.unset(section);
    const Catalog catalog = fitted.parameters();
    for (const auto& [key, value] : fitted.given()) {
        const Parameter* parameter = findParameter(catalog, key);
        if (key.starts_with("herd.") || key.starts_with("law.") || key.starts_with("plausible.") ||
            (parameter != nullptr && parameter->meaning == Meaning::unitName))
            assignments.push_back({key, value});
    }
    own.assign(assignments);
    own.name = "calibrated " + own.model().name;
    return own;
}

double fiveMeasureYardstick(const AnalysedRecording& real) {
    const Parts parts = Parts::of(real.tracks());
    return momentsOf(valuesOf(fiveMeasures,
                              [&](const std::string& name) {
                                  return yardstickOf(pooledValues(entryNamed(measureEntries(), name, "measure"),
                                                                  real.tracks(), real.analysis->rows,
                                                                  real.analysis->group.frames),
                                                     parts)
                                      .median;
                              }))
        .mean;
}

/// The rules of the recording, if it has a dog to learn and that is wanted.
std::optional<Scenario> rulesWithADog(const Tracks& tracks, const CalibrateSettings& options, std::uint64_t seed,
                                      Warnings& warnings, Progress& progress) {
    if (options.dog == CalibrationDog::replay || std::ranges::count(tracks.animals, Role::dog, &Animal::role) == 0)
        return std::nullopt;
    std::string why = "It is seen too seldom.";
    try {
        if (Learning rules = learnRules(unbroken(tracks).value_or(tracks), {}, seed, progress);
            rules.found.dog.decisions > 0)
            return std::move(rules.scenario);
    } catch (const Error& error) {
        why = error.what();
    }
    warnings.push_back(
        {"dog_not_learned", "The recorded dog is replayed, as it could not be learned. " + why, "calibrate.dog"});
    return std::nullopt;
}

/// `scenario` with those keys of `rules` that start with `section`, but for how many animals there are and where they
/// start.
Scenario withKeysOf(Scenario scenario, const Scenario& rules, std::string_view section) {
    std::vector<Assignment> assignments;
    for (const auto& [key, value] : rules.given())
        if (key.starts_with(section) && key != "dogs.count" && key != "herd.count" && key != "herd.start_radius")
            assignments.push_back({key, value});
    scenario.assign(assignments);
    return scenario;
}

/// `scenario` with the dog that it is fitted beside.
Scenario withItsDog(Scenario scenario, const std::optional<Scenario>& rules, const Tracks& tracks,
                    const CalibrateSettings& options) {
    if (rules) return withKeysOf(withKeysOf(std::move(scenario), *rules, "dogs."), *rules, "goal.radius");
    const bool replays =
        options.dog == CalibrationDog::replay || std::ranges::count(tracks.animals, Role::dog, &Animal::role) > 0;
    scenario.set("dogs.recorded", replays ? "replay" : "start");
    if (options.dog == CalibrationDog::learned && tracks.units == Units() && !scenario.read<DogLimits>().topSpeed)
        scenario.write(sheepdogLimits);
    return scenario;
}

Realism realismBeside(const Scenario& adapted, const Target& fitted, const Target* unseen, std::uint64_t seed,
                      Progress& progress) {
    const auto runLike = [&](const Target& target) {
        return target.like().run(adapted, progress, {.seed = seed}).tracks;
    };
    const Tracks& known = fitted.measured().tracks();
    const Tracks own = runLike(fitted);
    const Target& judge = unseen != nullptr ? *unseen : fitted;
    Realism realism =
        unseen != nullptr
            ? realismOf({unseen->measured().tracks(), runLike(*unseen), jitterIn(known), &known, &own}, progress)
            : realismOf({known, own, jitterIn(known)}, progress);
    realism.forecast = Forecast::of(adapted, judge.measured().tracks(), judge.like().estimator(), progress);
    return realism;
}

/// Their numbers are in metres and for driven sheep, so they suit no other recording.
std::map<std::string, Scenario> publishedRivals(const Tracks& tracks, const std::optional<Scenario>& rules,
                                                const CalibrateSettings& options) {
    std::map<std::string, Scenario> rivals;
    if (tracks.units != Units() || std::ranges::count(tracks.animals, Role::dog, &Animal::role) == 0) return rivals;
    for (const HerdModelEntry& model : herdModels()) {
        if (model.published.empty()) continue;
        Scenario& published = rivals[model.name + " as published"] = loadScenario(model.published);
        if (rules) published = withItsDog(published, rules, tracks, options);
        published.set("herd.calibrated", true); // which keeps its lengths and speeds
    }
    return rivals;
}

Warnings doubtsAbout(const Calibration& made, const CalibrateSettings& options) {
    Warnings warnings;
    if (const double apart = made.result.fitted.of("dog_distance").value; apart > 2 && !made.dogIsLearned)
        warnings.push_back(
            {"herd_left_dog", fmt::format("The herd drifts from the replayed dog, which cannot follow it: "
                                          "dog_distance is {} standard deviations from the recording's.",
                                          rounded(apart, 2))});
    if (made.fit.interrupted)
        warnings.push_back(
            {"interrupted", fmt::format("The fit was stopped after {} simulations. This is the best so far{}.",
                                        withCommas(made.fit.evaluations()),
                                        made.fit.draws.empty() ? "" : ", and its intervals are rough")});
    else if (made.fit.draws.empty() && options.method == CalibrationMethod::intervals)
        warnings.push_back({"no_intervals",
                            "There are no intervals, as so few simulations cannot find them. Raise "
                            "calibrate.evaluations, or leave it unset.",
                            "calibrate.evaluations"});
    return warnings;
}

} // namespace

Calibration calibrate(const Recording& recording, const Scenario& given, const Settings& settings, Progress& progress,
                      const SearchWatcher& watch) {
    auto options = readSettings<CalibrateSettings>(settings);
    const Tracks& tracks = recording.tracks;
    const std::vector<bool> heldOut = trialsNamed(tracks, options.holdOut, "calibrate.hold_out");
    if (std::ranges::count(heldOut, false) == 0)
        throw UsageError("calibrate.hold_out names every trial, which leaves none to fit to.");
    const std::vector<std::string> rivals =
        lowered(trimmed(options.rivals)) == "all" ? namesOf(herdModels()) : namesIn(options.rivals);
    for (const std::string& name : rivals) entryNamed(herdModels(), name, "herd model");

    Calibration made{.yardstickIs = Parts::of(tracks).description(), .warnings = recording.warnings};
    for (std::size_t t = 0; t < heldOut.size(); ++t)
        (heldOut[t] ? made.heldOutTrials : made.fittedTrials).push_back(tracks.trials[t]);
    const Selection selection(tracks, readSettings<SelectionSettings>(settings));
    const Settings method = withoutSelection(settings);
    const Target fitted(trialsOf(tracks, selection, heldOut, false, made.warnings), method, recording.name, progress);
    std::optional<Target> unseen;
    if (made.heldOutTrials.empty())
        made.warnings.push_back(
            {"nothing_held_out",
             "No trial is held out, so the result is judged on the data that it was fitted to, which flatters it.",
             "calibrate.hold_out"});
    else
        unseen.emplace(trialsOf(tracks, selection, heldOut, true, made.warnings), method, "the held-out trials",
                       progress);
    made.yardstick =
        fiveMeasureYardstick(unseen ? analyseRecording(std::make_shared<const Recording>(recording), settings, progress)
                                    : fitted.measured());

    const auto seed = static_cast<std::uint64_t>(given.read<RunSettings>().seed);
    const std::optional<Scenario> rules =
        rulesWithADog(fitted.measured().tracks(), options, seed, made.warnings, progress);
    Scenario scenario = withItsDog(given, rules, tracks, options);
    if (options.bodies) made.bodies = giveBodies(scenario, fitted.measured());
    made.dogIsLearned = rules.has_value();
    if (rules && !settings.contains("calibrate.measures")) options.measures += ",dog_distance";

    const auto freshSeed = derivedSeed(seed, 0);
    const auto judged = [&](std::string name, const Scenario& adapted, const Scenario& own, bool onBoth = true) {
        progress.begin("Judging " + name);
        Contender contender{std::move(name), ordinary(own, adapted)};
        if (onBoth || !unseen) contender.fitted = fitted.scoreOf(adapted, freshSeed, options.replicates, progress);
        if (unseen) contender.heldOut = unseen->scoreOf(adapted, freshSeed, options.replicates, progress);
        return contender;
    };
    made.fit = fitModel(scenario, fitted, options, watch, progress);
    const Scenario& best = made.fit.scenario;
    made.result = judged(scenario.model().name, best, scenario);
    made.realism = realismBeside(best, fitted, unseen ? &*unseen : nullptr, freshSeed, progress);
    append(made.warnings, doubtsAbout(made, options));

    if (best.usesLaw()) {
        const Fit& law = *fitted.measured().analysis->law;
        Scenario direct = best;
        direct.assign({{"law.input_intercept", law.line.intercept}, {"law.input_slope", law.line.slope}});
        const Scenario constant = withConstantNoise(best, best.read<LawUse>().input()->at(law.medianDensity));
        made.noises = {judged("constant noise", constant, scenario, false),
                       judged("direct law", direct, scenario, false), made.result};
        made.noises.back().name = "matched law";
    }

    made.ranking = {made.result};
    CalibrateSettings usual = options;
    usual.parameters.clear();
    bool interrupted = made.fit.interrupted;
    for (const std::string& name : rivals) {
        if (name == scenario.model().name || interrupted) continue;
        Scenario rival = scenario;
        rival.assign({{"herd.model", name}, {"herd.calibrated", false}});
        if (rules && &rival.model() == &rules->model()) rival = withKeysOf(rival, *rules, "herd.");
        const ModelFit fit = fitModel(rival, fitted, usual, watch, progress);
        interrupted = fit.interrupted;
        made.ranking.push_back(judged(name, fit.scenario, rival));
    }
    for (const auto& [name, published] : publishedRivals(tracks, rules, options))
        made.ranking.push_back(judged(name, fitted.like().adapt(published), published));
    std::ranges::stable_sort(made.ranking, {}, [](const Contender& one) {
        return std::fmin(one.judged().of("five_measure").value, infinity);
    });
    return made;
}

} // namespace drover
