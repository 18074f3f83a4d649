#include "analysis/fit/calibration_chapter.h"

#include "analysis/figures/calibration_figures.h"
#include "analysis/fit/users_scenario.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>

namespace drover {

namespace {

Json scoreJson(const Score& score) {
    if (score.replicates.empty()) return nullptr;
    Json json;
    for (const auto& [name, first] : score.replicates[0]) json[name] = number(score.of(name).value);
    json["five_measure_interval"] = ends(score.of("five_measure").interval());
    return json;
}

Json contendersJson(std::span<const Contender> contenders) {
    Json list = Json::array();
    for (const Contender& one : contenders)
        list.push_back({{"name", one.name}, {"fitted", scoreJson(one.fitted)}, {"held_out", scoreJson(one.heldOut)}});
    return list;
}

Table parameterTable(const ModelFit& fit) {
    Table table{{"key", "value", "pinned", "searched_from", "searched_to", "rise", "low", "high", "real_value",
                 "real_low", "real_high", "unit", "at_bound"}};
    for (const FittedValue& one : fit.values)
        table.rows.push_back({one.key, one.value, one.pinned ? "true" : "false", one.searched.low, one.searched.high,
                              one.rise, one.interval.low, one.interval.high, one.realValue, one.realInterval.low,
                              one.realInterval.high, one.unit, one.atBound ? "true" : "false"});
    return table;
}

Table drawTable(const ModelFit& fit) {
    Table table;
    for (const FittedValue& one : fit.values) table.columns.push_back(one.key);
    for (const std::vector<double>& draw : fit.draws) table.rows.emplace_back(draw.begin(), draw.end());
    return table;
}

/// A row for each contender, set of trials and measure.
Table scoreTable(std::span<const Contender> ranking, std::span<const Contender> noises) {
    Table table{{"name", "trials", "measure", "distance", "low", "high"}};
    const auto add = [&](const Contender& one, const char* trials, const Score& score) {
        for (const auto& [name, first] : score.replicates.empty() ? Distances() : score.replicates[0])
            table.rows.push_back({one.name, trials, name, score.of(name).value, score.of(name).interval().low,
                                  score.of(name).interval().high});
    };
    for (const std::span<const Contender> contenders : {ranking, noises}) {
        for (const Contender& one : contenders) {
            add(one, "fitted", one.fitted);
            add(one, "held out", one.heldOut);
        }
    }
    return table;
}

Table likenessTable(std::span<const Likeness> likeness) {
    Table table{{"measure", "real", "simulated", "unit", "meaning"}};
    for (const Likeness& one : likeness) table.rows.push_back({one.name, one.real, one.simulated, one.unit, one.label});
    return table;
}

Fact likenessFact(std::span<const Likeness> likeness) {
    if (likeness.empty()) return {};
    const Likeness& worst = *std::ranges::max_element(likeness, {}, &Likeness::misfit);
    Fact fact{"Likeness",
              fmt::format("The worst match is in the {}.", lowered(worst.label)),
              {{"Measure", "Real", "Simulated"}}};
    for (const Likeness& one : likeness)
        if (&one == &worst || isAmong(one.name, "spacing density cohesion speed"))
            fact.table.rows.push_back({withUnit(one.label, one.unit), one.real, one.simulated});
    return fact;
}

/// The herd and the rivals of its method, under the names of their models, the nearest first.
std::vector<Contender> modelsOf(const FittedHerd& herd) {
    std::vector<Contender> models;
    std::ranges::copy_if(herd.ranking, std::back_inserter(models),
                         [&](const Contender& one) { return one.method == herd.method; });
    models.at(0).name = herd.fitted.scenario.model().name;
    std::ranges::stable_sort(models, {}, &Contender::distance);
    return models;
}

std::string rankingSentence(std::span<const Contender> models) {
    std::vector<std::string> parts;
    for (const Contender& one : models) parts.push_back(one.name + " " + one.judged().of("five_measure").text(2));
    return fmt::format("{}The five-measure distances are: {}.",
                       models.size() > 1 ? "The nearest model is " + models[0].name + ". " : "", joined(parts, "; "));
}

Json calibrationJson(const FittedHerd& herd, const Calibration& calibration, std::span<const Contender> models) {
    return {{"model", herd.fitted.scenario.model().name},
            {"fitted_trials", herd.split.fittedTrials},
            {"held_out_trials", herd.split.namedTrials},
            {"evaluations", calibration.fit.evaluations()},
            {"draws", calibration.fit.draws.size()},
            {"cancelled", herd.fitted.interrupted},
            {"dog_learned", calibration.dogIsLearned},
            {"fitted", scoreJson(herd.ranking[0].fitted)},
            {"held_out", scoreJson(herd.ranking[0].heldOut)},
            {"yardstick", number(herd.split.yardstick)},
            {"parameters", jsonOf(parameterTable(calibration.fit), {"pinned", "at_bound"})},
            {"without_effect", calibration.fit.idle},
            {"likeness", jsonOf(likenessTable(calibration.likeness))},
            {"noise", contendersJson(herd.noises)},
            {"ranking", contendersJson(models)},
            {"sentences",
             {{"fit", herd.distanceSentence()},
              {"parameters", calibration.pinnedSentence()},
              {"law", herd.lawSentence()},
              {"ranking", rankingSentence(models)}}}};
}

void addMethods(Chapter& chapter, const FittedHerd& herd, const Calibration& made) {
    chapter.methods.push_back(fmt::format(
        "{} of the {} model were fitted to {} in {} simulations, starting with a search by {}, and judged on {}.",
        counted(made.fit.values.size(), "number"), herd.fitted.scenario.model().name,
        counted(herd.split.fittedTrials.size(), "trial"), withCommas(made.fit.evaluations()),
        made.likeness.empty() ? "CMA-ES" : "stochastic least squares (Levenberg–Marquardt)",
        counted(herd.ranking[0].fitted.replicates.size(), "fresh seed")));
    if (made.likeness.empty())
        chapter.sources.emplace_back("Biscani and Izzo 2020, pagmo, Journal of Open Source Software 5, 2338.");
    if (!made.fit.draws.empty()) {
        chapter.methods.push_back(fmt::format(
            "Intervals hold 90 % of the posterior under a synthetic likelihood of {}, with a quadratic surrogate and "
            "even priors over the ranges searched (logarithmic, but for the last stretch to zero). Its errors include "
            "those between "
            "seeds{} and of the model. The values are a good fit near its middle.",
            made.likeness.empty() ? "four quantiles of each measure"
                                  : "summaries of the law, spacing, density, cohesion, speed and the bodies' axes",
            made.likeness.empty() ? ", between trials" : ""));
        chapter.sources.emplace_back(
            "Wood 2010, Statistical inference for noisy nonlinear ecological dynamic systems, Nature 466, 1102.");
    }
    if (made.dogIsLearned)
        chapter.methods.emplace_back("The dog's rules were learned from the fitted trials, and it took from each clip "
                                     "only its start and where the herd ended.");
}

} // namespace

Fitted fittedBy(const Calibration& calibration, const Scenario& own, Effort effort) {
    const ModelFit& fit = calibration.fit;
    Fitted fitted{.scenario = inUsersScenario(own, fit.scenario),
                  .details = encoded(calibration),
                  .chosen = {{"calibrate.evaluations", withCommas(fit.evaluations())}},
                  .interrupted = fit.interrupted};
    if (effort == Effort::full && !fit.interrupted && fit.draws.empty())
        fitted.warnings.push_back({"no_intervals",
                                   "There are no intervals, as so few simulations cannot find them. Raise "
                                   "calibrate.evaluations, or leave it unset.",
                                   "calibrate.evaluations"});
    return fitted;
}

void describeCalibration(const std::shared_ptr<const FittedHerd>& herd, Chapter& chapter) {
    auto calibration = decoded<Calibration>(herd->fitted.details);
    if (herd->realism && herd->realism->rejects()) calibration.reject();
    const auto made = shared(std::move(calibration));
    const std::vector<Contender> models = modelsOf(*herd);
    chapter.facts.insert(chapter.facts.end(), {likenessFact(made->likeness),
                                               {"Parameters", made->pinnedSentence()},
                                               {"Bodies", made->bodySentence()},
                                               {"Does the law help?", herd->lawSentence()},
                                               {"Models", models.size() > 1 ? rankingSentence(models) : ""}});
    if (const double apart = herd->ranking[0].fitted.of("dog_distance").value; apart > 2 && !made->dogIsLearned)
        chapter.warnings.push_back(
            {"herd_left_dog", fmt::format("The herd drifts from the replayed dog, which cannot follow it: "
                                          "dog_distance is {} standard deviations from the recording's.",
                                          rounded(apart, 2))});
    chapter.summary["distances"] = scoreJson(herd->ranking[0].fitted);
    chapter.summary["distances"].erase("five_measure_interval");
    chapter.summary["calibration"] = chapter.studySummary["calibration"] = calibrationJson(*herd, *made, models);
    chapter.files.insert(chapter.files.end(),
                         {tableFile("parameters.csv", [made] { return parameterTable(made->fit); }),
                          tableFile("draws.csv", [made] { return drawTable(made->fit); }),
                          tableFile("distances.csv", [herd, models] { return scoreTable(models, herd->noises); })});
    if (!made->likeness.empty()) {
        chapter.files.push_back(tableFile("likeness.csv", [made] { return likenessTable(made->likeness); }));
        chapter.reportTables.push_back(likenessTable(made->likeness));
    }
    chapter.reportTables.push_back(realValuesTable(made->fit));
    std::ranges::move(calibrationFigures(made->fit), std::back_inserter(chapter.figures));
    addMethods(chapter, *herd, *made);
    for (const Contender& one : models) {
        const HerdModelEntry& model = one.scenario->model();
        chapter.sources.push_back(model.citation);
        if (one.name == model.name && &model != &herd->fitted.scenario.model())
            chapter.files.push_back(textFile("scenario_" + one.name + ".toml",
                                             [scenario = *one.scenario] { return scenarioFileText(scenario); }));
    }
}

} // namespace drover
