#include "analysis/stages/realism_chapter.h"

#include "analysis/figures/realism_figures.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

namespace {

Table motionTable(const Realism& realism) {
    Table table{{"measure", "mean", "other_mean", "auc", "unit", "meaning", "unseen_by_fitting"}};
    for (const MotionMeasure& one : realism.motion)
        table.rows.push_back(
            {one.name, one.means[0], one.means[1], one.auc, one.unit, one.label, one.unseen ? "true" : "false"});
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

Fact motionFact(const Realism& realism) {
    Fact fact{"Motion", {}, {{"Measure", inWords(realism.sides[0]), inWords(realism.sides[1])}}};
    for (const MotionMeasure& one : realism.motion)
        if (one.reported && !std::isnan(one.means[0] + one.means[1]))
            fact.table.rows.push_back({withUnit(inWords(one.name), one.unit), one.means[0], one.means[1]});
    if (!fact.table.rows.empty())
        fact.text =
            fmt::format("These are means over intervals of {} {}.", rounded(realism.interval, 2), realism.units.time);
    return fact;
}

Fact boutsFact(const Realism& realism) {
    if (realism.bouts.ofStates.empty()) return {};
    Fact fact{"Bouts",
              realism.bouts.differs() ? "The bouts differ." : "The bouts do not clearly differ.",
              {{withUnit("Mean bout", realism.units.time), inWords(realism.sides[0]), inWords(realism.sides[1])}}};
    for (const auto& [state, means] : realism.bouts.ofStates)
        fact.table.rows.push_back(
            {state, means[0].value, std::isnan(means[1].value) ? Table::Cell("none ends") : means[1].value});
    return fact;
}

} // namespace

void addRealism(Chapter& chapter, const Realism& realism) {
    chapter.facts.insert(chapter.facts.end(), {{"Tracking faults", realism.imitated},
                                               {"Forecast", realism.forecastSentence()},
                                               motionFact(realism),
                                               boutsFact(realism)});
    const bool tested = !std::isnan(realism.auc.value);
    const ClassifierTest best = tested ? realism.tests[0] : ClassifierTest();
    Json& classifier = chapter.summary["classifier"];
    classifier = {{"auc", number(realism.auc.value)},
                  {"interval", tested ? ends(realism.auc.interval) : Json()},
                  {"tells_apart", tested ? Json(realism.tellsApart()) : Json()},
                  {"enough_data", realism.tellsApart() || realism.movesAlike()},
                  {"windows", best.windows},
                  {"window", best.duration},
                  {"tests", Json::object()},
                  {"giveaways", realism.giveaways()},
                  {"sentence", realism.verdict()}};
    for (const ClassifierTest& one : realism.tests)
        classifier["tests"][one.name] = {{"auc", one.auc.value},
                                         {"interval", ends(one.auc.interval)},
                                         {"window", one.duration},
                                         {"windows", one.windows},
                                         {"independent", one.auc.independent}};
    if (!tested) chapter.warnings.push_back({"no_classifier", realism.verdict()});
    const LawGap& law = realism.law;
    chapter.summary["laws"] = !law.exists() ? Json()
                                            : Json{{"densities", law.densities},
                                                   {"spread", law.first},
                                                   {"other_spread", law.second},
                                                   {"differ", law.differs()},
                                                   {"sentence", law.sentence(realism.sides)}};
    chapter.summary["bouts"] = realism.bouts.ofStates.empty()
                                   ? Json()
                                   : Json{{"differ", realism.bouts.differs()},
                                          {"sentence", realism.bouts.sentence(realism.sides, realism.units)}};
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
        "Both herds were described by up to {} measures of shape and motion, in single pictures and in windows of two "
        "lengths at intervals of {} {}. For each of the three, random forests of 150 trees were scored by their AUC on "
        "{} "
        "that they had not seen, and the highest is reported. Its interval allows for that choice and for the "
        "correlation between successive windows.",
        featureCount, rounded(realism.interval), realism.units.time, realism.unseenIs));
    if (!realism.imitated.empty()) chapter.methods.push_back(realism.imitated);
}

} // namespace drover
