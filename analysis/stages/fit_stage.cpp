#include "analysis/stages/fit_stage.h"

#include "analysis/fit/fit_figures.h"
#include "analysis/fit/fit_herd.h"
#include "analysis/fit/fit_method.h"
#include "analysis/stages/compare_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/realism_chapter.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/serialization.h"
#include "core/base/registry.h"
#include "core/sim/scenario_file.h"

namespace drover {
namespace {

/// A row for each herd that was judged, and for each method that was not tried.
Table modelsTable(const FittedHerd& herd) {
    Table table{{"name", "method", "kept", "auc", "auc_low", "auc_high", "distance", "distance_low", "distance_high",
                 "why_not"}};
    for (const Contender& one : herd.ranking) {
        const Estimate distance = one.judged().of("five_measure");
        table.rows.push_back(
            {one.name, one.method, table.rows.empty() ? "true" : "false", one.auc.value, one.auc.interval.low,
             one.auc.interval.high, distance.value, distance.interval().low, distance.interval().high,
             one.heldOut.replicates.empty() ? "It was judged on the data that it was fitted to." : ""});
    }
    for (const PassedOver& one : herd.passedOver)
        table.rows.push_back(
            {one.method, one.method, "false", missing, missing, missing, missing, missing, missing, one.why});
    return table;
}

Chapter fitChapter(const std::shared_ptr<const FittedHerd>& herd, const Recording& data, const std::string& named) {
    Chapter chapter{.title = "The fitted herd",
                    .warnings = herd->warnings,
                    .summary = summaryOf(data),
                    .files = {textFile("scenario.toml", [herd] { return scenarioFileText(herd->fitted.scenario); })},
                    .figurePrefix = herd->method + '_'};
    chapter.summary["fit"] =
        chapter.studySummary["fit"] = {{"method", herd->method},
                                       {"model", herd->fitted.scenario.model().name},
                                       {"fitted_trials", herd->split.fittedTrials},
                                       {"held_out_trials", herd->split.namedTrials},
                                       {"judged_on", herd->realism ? Json(herd->split.judgedOn) : Json()},
                                       {"cancelled", herd->fitted.interrupted},
                                       {"models", jsonOf(modelsTable(*herd), {"kept"})},
                                       {"sentence", herd->choiceSentence()}};
    if (herd->realism) {
        chapter.facts = {{"In short", herd->realism->verdict()},
                         {"Judging", "It was judged on " + herd->split.judgedOn + "."},
                         {"Method", herd->choiceSentence()},
                         {"Fit", herd->distanceSentence()}};
        chapter.files.push_back(tableFile("models.csv", [herd] { return modelsTable(*herd); }));
        chapter.reportTables = {modelsTable(*herd)};
        chapter.figures = judgingFigures(*herd);
        chapter.methods = {"The fitted herd was judged on " + herd->split.judgedOn + ".", distanceMethod};
        addRealism(chapter, *herd->realism);
    }
    chapter.leadingFigures = chapter.figures.size();
    entryNamed(fitMethods(), herd->method, "method").describe(herd, chapter);
    chapter.files.push_back(textFile("methods.txt", [text = methodsOf({&chapter, 1})] { return text + '\n'; }));
    if (named.empty()) chapter.figurePrefix = "fit_";
    return chapter;
}

AnyResult fitTheHerd(const Work& work) {
    const Request& request = work.study.requests.at(0);
    const auto show = [&](const Scenario& soFar) { work.show(shared(FittedHerd{.fitted = {soFar}})); };
    return shared(
        fitHerd(*work.of(readStage()), {request.name, request.scenario, work.study.settings, show}, work.progress));
}

} // namespace

StageOf<FittedHerd> fitStage(const std::string& method) {
    const std::string name = method.empty() ? "fit" : method;
    return cached<FittedHerd>(
        {{.name = name,
          .inputs =
              [method](const Study& study) {
                  return Inputs{{.settings = study.settingsAmong(fitParameters(method)),
                                 .requests = study.requestsFor(Request::fit, method)},
                                {readStage()}};
              },
          .compute = fitTheHerd,
          .folder = name,
          .chapter = [method](const Evaluator& results, const FigureSettings&) -> std::optional<Chapter> {
              const auto herd = results.fresh(fitStage(method));
              const auto data = results.fresh(readStage());
              return herd && data ? std::optional(fitChapter(herd, *data, method)) : std::nullopt;
          }}});
}

StageOf<FittedHerd> latestFitStage(const Study& study) {
    const std::vector<Request> fits = study.requestsFor(Request::fit);
    return fitStage(fits.empty() ? "" : fits.back().name);
}

std::shared_ptr<const FittedHerd> fitOnView(const Evaluator& results) {
    for (const Request& request : results.study().requestsFor(Request::fit))
        if (auto herd = results.fresh(fitStage(request.name));
            herd && herd->fitted.scenario == results.study().scenario)
            return herd;
    return nullptr;
}

} // namespace drover
