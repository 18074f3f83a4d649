#include "analysis/stages/calibration_stage.h"

#include "analysis/figures/calibration_figures.h"
#include "analysis/stages/compare_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/realism_chapter.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/study/evaluator.h"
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
        list.push_back({{"name", one.name},
                        {"fitted", scoreJson(one.fitted)},
                        {"held_out", scoreJson(one.heldOut.value_or(Score()))}});
    return list;
}

Table parameterTable(const ModelFit& fit) {
    Table table{{"key", "value", "pinned", "searched_from", "searched_to", "rise", "low", "high", "real_value",
                 "real_low", "real_high", "unit"}};
    for (const FittedValue& one : fit.values)
        table.rows.push_back({one.key, one.value, one.pinned ? "true" : "false", one.searched.low, one.searched.high,
                              one.rise, one.interval.low, one.interval.high, one.realValue, one.realInterval.low,
                              one.realInterval.high, one.unit});
    return table;
}

Table drawTable(const ModelFit& fit) {
    Table table;
    for (const FittedValue& one : fit.values) table.columns.push_back(one.key);
    for (const std::vector<double>& draw : fit.draws) table.rows.emplace_back(draw.begin(), draw.end());
    return table;
}

/// A row for each contender, set of trials and measure.
Table scoreTable(const Calibration& calibration) {
    Table table{{"name", "trials", "measure", "distance", "low", "high"}};
    const auto add = [&](const Contender& one, const char* trials, const Score& score) {
        for (const auto& [name, first] : score.replicates.empty() ? Distances() : score.replicates[0])
            table.rows.push_back({one.name, trials, name, score.of(name).value, score.of(name).interval().low,
                                  score.of(name).interval().high});
    };
    for (const auto* contenders : {&calibration.ranking, &calibration.noises}) {
        for (const Contender& one : *contenders) {
            add(one, "fitted", one.fitted);
            add(one, "held out", one.heldOut.value_or(Score()));
        }
    }
    return table;
}

Json calibrationJson(const Calibration& calibration, const Recording& recording) {
    Json json = summaryOf(recording);
    json["distances"] = scoreJson(calibration.result.fitted);
    json["distances"].erase("five_measure_interval");
    json["calibration"] = {{"model", calibration.result.name},
                           {"fitted_trials", calibration.fittedTrials},
                           {"held_out_trials", calibration.heldOutTrials},
                           {"evaluations", calibration.fit.evaluations()},
                           {"draws", calibration.fit.draws.size()},
                           {"cancelled", calibration.fit.interrupted},
                           {"dog_learned", calibration.dogIsLearned},
                           {"fitted", scoreJson(calibration.result.fitted)},
                           {"held_out", scoreJson(calibration.result.heldOut.value_or(Score()))},
                           {"yardstick", number(calibration.yardstick)},
                           {"parameters", jsonOf(parameterTable(calibration.fit), {"pinned"})},
                           {"without_effect", calibration.fit.idle},
                           {"noise", contendersJson(calibration.noises)},
                           {"ranking", contendersJson(calibration.ranking)},
                           {"sentences",
                            {{"fit", calibration.fitSentence()},
                             {"parameters", calibration.pinnedSentence()},
                             {"law", calibration.lawSentence()},
                             {"ranking", calibration.rankingSentence()}}}};
    return json;
}

std::vector<Fact> calibrationFacts(const Calibration& calibration) {
    return {{"In short", calibration.realism.classifierSentence()}, {"Fit", calibration.fitSentence()},
            {"Parameters", calibration.pinnedSentence()},           {"Bodies", calibration.bodySentence()},
            {"Does the law help?", calibration.lawSentence()},      {"Models", calibration.rankingSentence()}};
}

std::string calibrationMethod(const Calibration& made) {
    return fmt::format(
        "{} of the {} model were fitted to {} in {} simulations, starting with a search by CMA-ES, and judged on {}{}.",
        counted(made.fit.values.size(), "number"), made.result.name, counted(made.fittedTrials.size(), "trial"),
        withCommas(made.fit.evaluations()), counted(made.result.fitted.replicates.size(), "fresh seed"),
        made.heldOutTrials.empty() ? "" : " and on the held-out trials " + joined(made.heldOutTrials));
}

std::optional<Chapter> calibrationChapter(const Evaluator& results, const FigureSettings& /*settings*/) {
    const auto made = results.fresh(calibrationStage());
    const auto data = results.fresh(readStage());
    if (!made || !data) return std::nullopt;
    const Json summary = calibrationJson(*made, *data);
    Chapter chapter{.title = "The calibration",
                    .facts = calibrationFacts(*made),
                    .warnings = made->warnings,
                    .summary = summary,
                    .studySummary = {{"calibration", summary["calibration"]}},
                    .files = {textFile("scenario.toml", [made] { return scenarioFileText(made->result.scenario); }),
                              tableFile("parameters.csv", [made] { return parameterTable(made->fit); }),
                              tableFile("draws.csv", [made] { return drawTable(made->fit); }),
                              tableFile("distances.csv", [made] { return scoreTable(*made); })},
                    .figures = calibrationFigures(*made),
                    .reportTables = {realValuesTable(made->fit)},
                    .methods = {distanceMethod, calibrationMethod(*made)},
                    .sources = {"Biscani and Izzo 2020, pagmo, Journal of Open Source Software 5, 2338."}};
    addRealism(chapter, made->realism);
    // The comparison of a study has figures of the same names.
    for (Figure& figure : std::span(chapter.figures).last(3)) figure.name.insert(0, "fitted_");
    if (!made->fit.draws.empty()) {
        chapter.methods.emplace_back(
            "Intervals hold 90 % of the posterior under a synthetic likelihood of four quantiles of each measure, with "
            "a quadratic surrogate and even priors over the ranges searched (logarithmic where positive). Its errors "
            "include those between seeds, between trials and of the model. The values are a good fit near its middle.");
        chapter.sources.emplace_back(
            "Wood 2010, Statistical inference for noisy nonlinear ecological dynamic systems, Nature 466, 1102.");
    }
    if (made->dogIsLearned)
        chapter.methods.emplace_back("The dog's rules were learned from the fitted trials, and it took from each clip "
                                     "only its start and where the herd ended.");
    for (const Contender& one : made->ranking) {
        chapter.sources.push_back(sourcesOf(one.scenario).front());
        if (one.name != made->result.name && one.name == one.scenario.model().name)
            chapter.files.push_back(textFile("scenario_" + one.name + ".toml",
                                             [scenario = one.scenario] { return scenarioFileText(scenario); }));
    }
    return chapter;
}

} // namespace

const StageOf<Calibration>& calibrationStage() {
    static const StageOf<Calibration> stage = cached<Calibration>(
        {{.name = "calibrate",
          .inputs =
              [](const Study& study) {
                  return Inputs{{.settings = study.sections({"analysis.", "calibrate."}),
                                 .calibrationStart = study.calibrationStart},
                                {readStage()}};
              },
          .compute =
              [](const Work& work) {
                  const auto watch = [&](const ModelFit& soFar) { work.show(shared(Calibration{.fit = soFar})); };
                  return shared(calibrate(*work.of(readStage()), work.study.calibrationStart.value(),
                                          work.study.settings, work.progress, watch));
              },
          .folder = "calibrate",
          .chapter = calibrationChapter}});
    return stage;
}

} // namespace drover
