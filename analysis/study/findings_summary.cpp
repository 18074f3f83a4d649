#include "analysis/study/findings_summary.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {
namespace {

Json estimateJson(const Estimate& estimate) {
    return {{"value", number(estimate.value)},
            {"interval", std::isnan(estimate.margin) ? Json() : ends(estimate.interval())}};
}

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

Json rowsJson(const Table& table) {
    Json list = Json::array();
    for (const auto& row : table.rows) {
        Json& object = list.emplace_back();
        for (std::size_t c = 0; c < row.size(); ++c) {
            const auto* text = std::get_if<std::string>(&row[c]);
            Json& cell = object[table.columns[c]] = text != nullptr ? Json(*text) : number(std::get<double>(row[c]));
            if (table.columns[c] == "pinned") cell = cell == "true";
        }
    }
    return list;
}

} // namespace

Json summaryOf(const AnalysedRecording& subject, const LawChecks* checks) {
    Json json = summaryOf(*subject.recording, *subject.analysis);
    Json& own = json["checks"];
    if (checks == nullptr) {
        if (subject.analysis->law && subject.analysis->options.checks == Checks::bySize)
            json["warnings"].push_back(fmt::format(
                "The law's checks are left out above {} observations. Set analysis.checks to always to have them.",
                withCommas(mostCheckedByDefault)));
        return json;
    }
    own["null_band"] =
        checks->null ? Json{{"slope_interval", ends(checks->null->slopes)}, {"p", checks->null->p}} : Json();
    for (const HeldSlope& one : checks->held) own["held_fixed"][one.held] = estimateJson(one.slope);
    for (const Sensitivity& one : checks->sensitivities)
        for (std::size_t i = 0; i < one.values.size(); ++i)
            own["sensitivity"][one.key].push_back({{"setting", one.values[i]}, {"slope", estimateJson(one.slopes[i])}});
    own["sentence"] = checks->sentence(*subject.analysis);
    return json;
}

Json summaryOf(const Comparison& comparison) {
    const auto& [first, second] = comparison.sides;
    Json json = summaryOf(*first.recording, *first.analysis);
    json["warnings"] = comparison.warnings;
    for (const MeasureComparison& measure : comparison.measures) {
        json["distances"][measure.name] = number(measure.distance);
        json["yardsticks"][measure.name] = number(measure.yardstick.median);
    }
    json["distances"]["five_measure"] = number(comparison.fiveMeasure);
    json["yardsticks"]["five_measure"] = number(comparison.fiveMeasureYardstick);
    json["sentence"] = comparison.sentence();
    Json other = summaryOf(*second.recording, *second.analysis);
    for (std::size_t side = 0; side < 2; ++side)
        (side == 0 ? json : other)["leadership"] = {{"r", number(comparison.leadership[side].r)},
                                                    {"r_of_animals", number(comparison.leadership[side].rOfAnimals)}};
    json["other"] = std::move(other);
    return json;
}

Json summaryOf(const Calibration& calibration, const Recording& recording) {
    Json json = summaryOf(recording);
    json["warnings"] = calibration.warnings;
    json["distances"] = scoreJson(calibration.result.fitted);
    json["distances"].erase("five_measure_interval");
    json["calibration"] = {{"model", calibration.result.name},
                           {"fitted_trials", calibration.fittedTrials},
                           {"held_out_trials", calibration.heldOutTrials},
                           {"evaluations", static_cast<std::size_t>(calibration.fit.history.back().evaluations)},
                           {"cancelled", calibration.fit.interrupted},
                           {"fitted", scoreJson(calibration.result.fitted)},
                           {"held_out", scoreJson(calibration.result.heldOut.value_or(Score()))},
                           {"yardstick", number(calibration.yardstick)},
                           {"parameters", rowsJson(parameterTable(calibration.fit))},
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

Json summaryOf(const SweepResults& results) {
    const auto fails = [](const std::optional<RunRow>& row) { return row && !row->error.empty(); };
    const auto failed = static_cast<std::size_t>(std::ranges::count_if(results.rows, fails));
    Warnings warnings;
    if (failed > 0)
        warnings.push_back(
            {"runs_failed", fmt::format("{} failed, and count in no figure. The first: {}", counted(failed, "run"),
                                        (*std::ranges::find_if(results.rows, fails))->error)});
    if (!results.complete())
        warnings.push_back({"sweep_unfinished", fmt::format("Only {} of {} are done.", withCommas(results.done()),
                                                            counted(results.rows.size(), "run"))});
    const std::vector<Rank> ranking = rankingOf(results);
    return {{"format", 1},
            {"version", programVersion()},
            {"warnings", warnings},
            {"sweep",
             {{"runs", results.rows.size()},
              {"done", results.done()},
              {"failed", failed},
              {"complete", results.complete()},
              {"cells", results.plan.cells()},
              {"replicates", results.plan.replicates()},
              {"ranking", rowsJson(rankingTable(ranking))},
              {"sentence", rankingSentence(results)}}}};
}

Json summaryOf(const Results& results) {
    Json json = summaryOf(results.data, results.checks.get());
    for (const Warning& warning : results.warnings) json["warnings"].push_back(warning);
    if (results.simulated) json["state_hash"] = results.simulated->stateHash;
    if (results.comparison) json["distances"] = summaryOf(*results.comparison)["distances"];
    if (results.calibration)
        json["calibration"] = summaryOf(*results.calibration, *results.data.recording)["calibration"];
    json["sweeps"] = Json::array();
    for (const auto& sweep : results.sweeps) json["sweeps"].push_back(summaryOf(*sweep)["sweep"]);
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

Table parameterTable(const ModelFit& fit) {
    Table table{{"key", "value", "pinned", "searched_from", "searched_to", "rise"}};
    for (const FittedValue& one : fit.values)
        table.rows.push_back(
            {one.key, one.value, one.pinned ? "true" : "false", one.searched.low, one.searched.high, one.rise});
    return table;
}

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

} // namespace drover
