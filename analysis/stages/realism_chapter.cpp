#include "analysis/stages/realism_chapter.h"

#include "analysis/figures/realism_figures.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

namespace {

Table motionTable(const Realism& realism) {
    Table table{{"measure", "mean", "other_mean", "auc", "unit", "meaning"}};
    for (const MotionMeasure& one : realism.motion)
        table.rows.push_back({one.name, one.means[0], one.means[1], one.auc, one.unit, one.label});
    return table;
}

Table forecastTable(const Realism& realism) {
    Table table{{"time", "error", "straight_on", "ratio", "starts"}};
    for (const Forecast::Horizon& one : realism.forecast.horizons)
        if (one.starts > 0)
            table.rows.push_back(
                {one.time, one.missed / one.starts, one.missedStraightOn / one.starts, one.ratio(), one.starts});
    return table;
}

} // namespace

void addRealism(Chapter& chapter, const Realism& realism) {
    chapter.facts.insert(chapter.facts.end(),
                         {{"Forecast", realism.forecastSentence()}, {"Motion", realism.motionSentence()}});
    const bool tested = !std::isnan(realism.auc.value);
    chapter.summary["classifier"] = {{"auc", number(realism.auc.value)},
                                     {"interval", tested ? ends(realism.aucInterval()) : Json()},
                                     {"tells_apart", tested ? Json(realism.tellsApart()) : Json()},
                                     {"windows", realism.windows},
                                     {"window", realism.shape.interval * static_cast<double>(realism.shape.steps)},
                                     {"giveaways", realism.giveaways()},
                                     {"sentence", realism.classifierSentence()}};
    if (!tested) chapter.warnings.push_back({"no_classifier", realism.classifierSentence()});
    for (const MotionMeasure& one : realism.motion)
        chapter.summary["motion"][one.name] = {
            {"mean", number(one.means[0])}, {"other_mean", number(one.means[1])}, {"auc", number(one.auc)}};
    chapter.summary["forecast"] = jsonOf(forecastTable(realism));
    chapter.files.insert(chapter.files.end(),
                         {tableFile("motion.csv", [table = motionTable(realism)] { return table; }),
                          tableFile("forecast.csv", [table = forecastTable(realism)] { return table; })});
    std::ranges::move(realismFigures(realism), std::back_inserter(chapter.figures));
    chapter.reportTables.push_back(motionTable(realism));
    chapter.methods.push_back(fmt::format(
        "Both herds were cut into windows of {} intervals of {} {}, each described by up to {} measures of shape and "
        "motion, and a random forest of 150 trees was scored by its AUC on {} that it had not seen.",
        realism.shape.steps, rounded(realism.shape.interval), realism.units.time, featureCount, realism.unseenIs));
}

} // namespace drover
