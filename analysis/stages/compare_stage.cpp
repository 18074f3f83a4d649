#include "analysis/stages/compare_stage.h"

#include "analysis/figures/compare_figures.h"
#include "analysis/stages/fit_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/realism_chapter.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"
#include "core/world/citations.h"

#include <fmt/format.h>

namespace drover {

namespace {

std::vector<Fact> comparisonFacts(const Comparison& comparison, const Realism& judged) {
    std::vector<Fact> facts{
        {"In short", comparison.sentence(judged)},
        {"Compared", comparison.sides[0].recording->title() + " with " + comparison.sides[1].recording->title()},
        {"Distances",
         fmt::format("They are in standard deviations. The usual one is the median between {}, and a difference counts "
                     "from the limit.",
                     comparison.yardstickIs),
         {{"Measure", "Mean of first", "of second", "Distance", "Usual", "Limit", "Verdict"}}}};
    auto& rows = facts.back().table.rows;
    for (const MeasureComparison& m : comparison.measures)
        if (!std::isnan(m.distance))
            rows.push_back({withUnit(m.label, m.unit), m.summaries[0].mean, m.summaries[1].mean, rounded(m.distance, 2),
                            rounded(m.yardstick.median, 2), rounded(m.yardstick.high, 2),
                            m.matches() ? "alike" : "different"});
    rows.push_back({"Five measures", "", "", rounded(comparison.fiveMeasure, 2),
                    rounded(comparison.fiveMeasureYardstick, 2), "", ""});
    facts.push_back(
        {"Leadership", fmt::format("How many others an animal leads goes with how far ahead it walks, with r = {} in "
                                   "the first set and {} in the second.",
                                   rounded(comparison.leadership[0].r, 2), rounded(comparison.leadership[1].r, 2))});

    return facts;
}

Json comparisonJson(const Comparison& comparison, const Realism& judged) {
    const auto& [first, second] = comparison.asRead;
    Json json = summaryOf(*first.recording, *first.analysis);
    for (const MeasureComparison& measure : comparison.measures) {
        json["distances"][measure.name] = number(measure.distance);
        json["yardsticks"][measure.name] = number(measure.yardstick.median);
    }
    json["distances"]["five_measure"] = number(comparison.fiveMeasure);
    json["yardsticks"]["five_measure"] = number(comparison.fiveMeasureYardstick);
    json["sentence"] = comparison.sentence(judged);
    Json other = withWarnings(summaryOf(*second.recording, *second.analysis), second.warnings());
    for (std::size_t side = 0; side < 2; ++side)
        (side == 0 ? json : other)["leadership"] = {{"r", number(comparison.leadership[side].r)},
                                                    {"r_of_animals", number(comparison.leadership[side].rOfAnimals)}};
    json["other"] = std::move(other);
    return json;
}

Table distanceTable(const Comparison& comparison) {
    Table table{{"measure", "distance", "yardstick", "yardstick_high", "matches", "mean", "other_mean", "sd",
                 "other_sd", "unit"}};
    for (const MeasureComparison& m : comparison.measures)
        table.rows.push_back({m.name, m.distance, m.yardstick.median, m.yardstick.high,
                              std::isnan(m.distance + m.yardstick.high) ? "" : fmt::format("{}", m.matches()),
                              m.summaries[0].mean, m.summaries[1].mean, m.summaries[0].sd, m.summaries[1].sd, m.unit});
    return table;
}

Table leadershipTable(const Comparison& comparison) {
    Table table{{"set", "trial", "clip", "id", "led", "frontness"}};
    for (std::size_t side = 0; side < 2; ++side) {
        const Tracks& tracks = comparison.sides[side].tracks();
        for (const Leadership::Standing& one : comparison.leadership[side].standings)
            table.rows.push_back({side == 0 ? "first" : "second", tracks.trials[tracks.clips[one.clip].trial],
                                  tracks.clips[one.clip].name, tracks.animals[one.animal].id, one.led, one.frontness});
    }
    return table;
}

std::optional<Chapter> comparisonChapter(const Evaluator& results, const FigureSettings& settings) {
    const auto comparison = results.fresh(compareStage());
    if (!comparison) return std::nullopt;
    const Realism& judged = verdictOn(*comparison, results);
    const Json summary = comparisonJson(*comparison, judged);
    Chapter chapter{.title = "The comparison",
                    .facts = comparisonFacts(*comparison, judged),
                    .warnings = comparison->warnings,
                    .summary = summary,
                    .studySummary = {{"distances", summary["distances"]}},
                    .files = {tableFile("distances.csv", [comparison] { return distanceTable(*comparison); }),
                              tableFile("leadership.csv", [comparison] { return leadershipTable(*comparison); })},
                    .figures = compareFigures(*comparison, settings),
                    .reportTables = {distanceTable(*comparison)},
                    .methods = {distanceMethod},
                    .sources = {citations::jadhav2024}}; // for leadership
    if (!results.study().other.empty())
        chapter.figures.push_back(sideBySideFigure(*comparison, settings)); // else the simulation has it
    addRealism(chapter, judged);
    return chapter;
}

std::shared_ptr<const Recording> secondSet(const Work& work) {
    if (!work.study.likeData) return work.of(readOtherStage());
    const auto simulated = work.of(simulationStage());
    return {simulated, &simulated->recording};
}

} // namespace

const Realism& verdictOn(const Comparison& comparison, const Evaluator& results) {
    const auto fit = results.study().other.empty() ? fitOnView(results) : nullptr;
    return fit && fit->realism ? *fit->realism : comparison.realism;
}

const StageOf<Comparison>& compareStage() {
    static const StageOf<Comparison> stage{
        {.name = "compare",
         .inputs =
             [](const Study& study) {
                 const bool withSimulation = study.other.empty();
                 return Inputs{{.settings = study.sections({"analysis.", "compare."}), .likeData = withSimulation},
                               {readStage(), withSimulation ? Stage(simulationStage()) : Stage(readOtherStage())}};
             },
         .compute =
             [](const Work& work) {
                 Comparison made = compare(work.of(readStage()), secondSet(work), work.study.settings, work.progress);
                 // With the scenario at hand, a forecast can start from any frame.
                 if (work.study.likeData)
                     made.realism.forecast = Forecast::of(work.of(simulationStage())->scenario, made.sides[0].tracks(),
                                                          made.sides[0].analysis->rows.estimator, work.progress);
                 return shared(std::move(made));
             },
         .folder = "compare",
         .chapter = comparisonChapter,
         .encode = [](const AnyResult& result) { return encoded(*std::static_pointer_cast<const Comparison>(result)); },
         .decode =
             [](const std::string& bytes, const Work& work) {
                 auto comparison = decoded<Comparison>(bytes);
                 const Comparison measured =
                     measuredAlike(work.of(readStage()), secondSet(work), work.study.settings, work.progress);
                 comparison.sides = measured.sides;
                 comparison.asRead = measured.asRead;
                 return shared(std::move(comparison));
             }}};
    return stage;
}

} // namespace drover
