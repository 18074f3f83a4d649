#include "analysis/study/summary.h"

#include "analysis/law/sentences.h"
#include "analysis/recording/scale_check.h"
#include "analysis/study/recordings_table.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

Json fitJson(const std::optional<Fit>& fit, const Units& units) {
    if (!fit) return nullptr;
    Json json;
    if (fit->kind == LawFit::cells) json["cells"] = fit->points.size();
    json["samples"] = fit->samples;
    json.update(jsonOf(fit->line));
    json["slope_interval"] = fit->slopeInterval ? ends(*fit->slopeInterval) : Json();
    json["r"] = number(fit->r);
    json["verdict"] = fit->verdict ? Json(nameOf(*fit->verdict)) : Json();
    json["provisional"] = fit->provisional();
    json["provisional_reasons"] = fit->doubts;
    json["sentence"] = verdictSentence(*fit, units);
    json["density_range"] = ends(fit->densityRange());
    json["median_density"] = number(fit->medianDensity);
    json["effect"] = {{"loosest_spread", number(fit->ends[0].spread)},
                      {"densest_spread", number(fit->ends[1].spread)},
                      {"change", jsonOf(fit->change())}};
    return json;
}

Json samplesJson(const Analysis& analysis) {
    const NotSampled& without = analysis.rows.notSampled;
    return {{"count", analysis.rows.samples.size()},
            {"left_out",
             {{"no_velocity", without.noVelocity},
              {"filled", without.filled},
              {"no_reference", without.noReference},
              {"no_density", without.noDensity},
              {"too_slow", without.tooSlow},
              {"not_selected", without.notSelected}}},
            {"orientation", analysis.rows.ofBodies() ? "body" : "velocity"},
            {"correlation_time", number(analysis.correlationTime)},
            {"jackknife", {{"units", analysis.units.count}, {"kind", analysis.units.areTrials ? "trials" : "blocks"}}}};
}

Json editsJson(const Recording& recording) {
    Json edits = Json::array();
    for (const Recording* one : recording.members())
        for (const auto& [text, whyNot] : one->edits)
            edits.push_back({{"recording", one->name},
                             {"edit", text},
                             {"applied", whyNot.empty()},
                             {"why_not", whyNot.empty() ? Json() : Json(whyNot)}});
    return edits;
}

/// Of all its footage together; null if it has none.
Json videoJson(const Recording& recording) {
    std::size_t frames = 0;
    std::size_t detections = 0;
    std::set<std::optional<double>> rates;
    for (const Recording* one : recording.members()) {
        if (!one->footage) continue;
        frames += one->footage->toGround.size();
        detections += one->footage->detections.size();
        rates.insert(one->footage->fps);
    }
    if (rates.empty()) return nullptr;
    Json json{{"frames", frames},
              {"frame_rate", number(rates.size() == 1 ? rates.begin()->value_or(missing) : missing)},
              {"detections", detections}};
    if (const auto flown = recording.footage ? recording.footage->telemetry : std::nullopt)
        json["telemetry"] = {{"latitude", number(flown->latitude)},
                             {"longitude", number(flown->longitude)},
                             {"start", flown->start.empty() ? Json() : Json(flown->start)},
                             {"height", number(flown->height)},
                             {"focal_length", number(flown->focalLength)},
                             {"scale", number(flown->scale)}};
    return json;
}

} // namespace

Json summaryOf(const Recording& recording) {
    const Tracks& tracks = recording.tracks;
    const bool hasRate = !tracks.units.timeInFrames() && tracks.frames.size() > tracks.clips.size();
    Json json = bareSummary();
    json["data"] = {{"format", recording.format},
                    {"observations", tracks.herdObservations()},
                    {"animals", tracks.herdAnimals()},
                    {"frames", tracks.frames.size()},
                    {"trials", tracks.trials.size()},
                    {"clips", tracks.clips.size()},
                    {"length_unit", tracks.units.length},
                    {"time_unit", tracks.units.time},
                    {"frame_rate", number(hasRate ? 1 / cadenceOf(tracks).interval : missing)},
                    {"simulated", tracks.simulated},
                    {"left_out", recording.leftOut.counts},
                    {"gaps", countFlags(recording).first},
                    {"suspect_jumps", countFlags(recording).second},
                    {"encoding", recording.encoding.empty() ? Json() : Json(recording.encoding)},
                    {"read_as", recording.understood},
                    {"cleaning", recording.cleaning}};
    json["data"]["columns"] = Json::array();
    for (const auto& [name, use] : recording.conventions.report.columns)
        json["data"]["columns"].push_back({{"name", name}, {"used_as", use.empty() ? Json() : Json(use)}});
    const ScaleCheck check = ScaleCheck::of(tracks);
    json["data"].update(
        {{"body_length", number(check.bodyLength)}, {"speed", number(check.speed)}, {"edits", editsJson(recording)}});
    if (const Json video = videoJson(recording); !video.is_null()) json["video"] = video;
    if (!recording.pool.members.empty()) json["recordings"] = jsonOf(recordingsTable(recording.pool.members));
    return json;
}

Json summaryOf(const Recording& recording, const Analysis& analysis) {
    Json json = summaryOf(recording);

    for (std::size_t m = 0; m < measureEntries().size(); ++m) {
        const Summary& summary = analysis.group.summaries[m];
        json["measures"][measureEntries()[m].name] =
            summary.count == 0
                ? Json()
                : Json{{"mean", number(summary.mean)}, {"sd", number(summary.sd)}, {"median", number(summary.median)}};
    }
    json["samples"] = samplesJson(analysis);
    json["maps"] = {{"cell", analysis.ground.cellSize}, {"herd_cell", analysis.herd.cellSize}};
    json["law"] = fitJson(analysis.law, recording.tracks.units);
    json["cell_law"] = fitJson(analysis.cellLaw, recording.tracks.units);
    if (analysis.cellLaw) json["cell_law"]["cell"] = analysis.classicGround().cellSize;
    if (analysis.law) {
        Json& guards = json["law"]["guards"] = Json::object();
        for (const Guard& guard : analysis.guards)
            guards[guard.name] = {{"slope", jsonOf(guard.slope)}, {"holds", guard.holds}};
        const FormFit* better = betterCurveAmong(analysis.forms);
        json["law"]["better_form"] =
            better != nullptr ? Json(lawFormNames[static_cast<std::size_t>(better->curve.bend.form)]) : Json();
    }
    json["forms"] = nullptr;
    for (const FormFit& form : analysis.forms) {
        Json& own = json["forms"][lawFormNames[static_cast<std::size_t>(form.curve.bend.form)]] =
            jsonOf(form.curve.line);
        own.update({{"shape", form.curve.bend.shape},
                    {"held_out_error", number(form.heldOutError)},
                    {"over_affine", ends(form.overAffine.interval())}});
    }
    const std::string disagreement = disagreementSentence(analysis.law, analysis.cellLaw);
    json["disagreement"] = disagreement.empty() ? Json() : Json(disagreement);
    return json;
}

Json bareSummary() {
    return {{"format", 1}, {"version", programVersion()}};
}

Json withWarnings(Json summary, const Warnings& warnings) {
    summary["warnings"] = Json::array();
    summary["warning_details"] = Json::array();
    for (const Warning& warning : warnings) {
        summary["warnings"].push_back(warning.text);
        summary["warning_details"].push_back({{"code", warning.code},
                                              {"text", warning.text},
                                              {"setting", warning.setting.empty() ? Json() : Json(warning.setting)}});
    }
    return summary;
}

Json jsonOf(const Line& line) {
    return {{"intercept", number(line.intercept)}, {"slope", number(line.slope)}};
}

Json jsonOf(const Estimate& estimate) {
    return {{"value", number(estimate.value)},
            {"interval", std::isnan(estimate.margin) ? Json() : ends(estimate.interval())}};
}

Json jsonOf(const Table& table, const std::vector<std::string>& flags) {
    Json list = Json::array();
    for (const auto& row : table.rows) {
        Json& object = list.emplace_back();
        for (std::size_t c = 0; c < row.size(); ++c) {
            const auto* text = std::get_if<std::string>(&row[c]);
            Json& cell = object[table.columns[c]] = text != nullptr ? Json(*text) : number(std::get<double>(row[c]));
            if (std::ranges::count(flags, table.columns[c]) > 0) cell = cell == "true";
        }
    }
    return list;
}

Json jsonOf(const Value& value) {
    return std::visit([](const auto& held) { return Json(held); }, value);
}

std::string toText(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json number(double value) {
    return std::isfinite(value) ? Json(value) : Json();
}

Json ends(const Range& range) {
    return Json::array({number(range.low), number(range.high)});
}

} // namespace drover
