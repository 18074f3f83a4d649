#include "analysis/stages/analysis_stage.h"

#include "analysis/figures/check_figures.h"
#include "analysis/figures/fit_figure.h"
#include "analysis/figures/footage_figure.h"
#include "analysis/figures/map_figure.h"
#include "analysis/figures/measure_figure.h"
#include "analysis/figures/on_the_ground.h"
#include "analysis/figures/paths_figure.h"
#include "analysis/figures/tables.h"
#include "analysis/law/sentences.h"
#include "analysis/maps/gis_files.h"
#include "analysis/stages/analysis_methods.h"
#include "analysis/stages/breakdown_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/recordings_table.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

std::vector<Fact> analysisFacts(const AnalysedRecording& subject, const LawChecks* checks) {
    const Analysis& analysis = *subject.analysis;
    std::vector<Fact> facts = factsOf(*subject.recording, analysis.rows, analysis.group);
    for (const std::vector<Fact>& more : {factsOf(analysis.group, subject.units()), factsOf(analysis, subject.units())})
        facts.insert(facts.end(), more.begin(), more.end());
    for (const LawFit kind : {LawFit::local, LawFit::cells}) {
        const std::optional<Fit>& fit = analysis.fit(kind);
        facts.push_back({kind == LawFit::local ? "Law" : "By occupancy",
                         fit ? fmt::format("{}: {}. {}", verdictTitle(*fit), formulaOf(fit->line),
                                           verdictSentence(*fit, subject.units()))
                             : "none"});
        if (kind == LawFit::local) facts.push_back({"Other causes", guardsSentence(analysis.guards)});
    }
    facts.push_back({"Note", disagreementSentence(analysis.law, analysis.cellLaw)});
    if (analysis.law)
        facts.push_back({"Form", formsSentence(analysis.forms) + (betterCurveAmong(analysis.forms) != nullptr
                                                                      ? " To simulate that curve, use curved_law.toml."
                                                                      : "")});
    if (checks != nullptr) facts.push_back({"Checks", checks->sentence(analysis)});
    return facts;
}

std::vector<Figure> analysisFigures(const AnalysedRecording& subject, const std::shared_ptr<const Breakdown>& breakdown,
                                    const FigureSettings& settings) {
    const std::optional<Figure> footage = footageFigure(subject, settings);
    const Figure paths = trajectoriesFigure(subject, breakdown, settings);
    std::vector<Figure> figures{
        {.name = "first_figure",
         .title = "The first figure of a paper",
         .panels = {footage.value_or(paths), mapFigure(subject, {}, MapFrame::ground, MapQuantity::deviation, settings),
                    mapFigure(subject, {}, MapFrame::ground, crowdingShown(settings), settings),
                    fitFigure(subject, settings.classic ? LawFit::cells : LawFit::local)}}};
    if (footage) figures.push_back(*footage);
    figures.push_back(paths);
    for (const MapFrame frame : {MapFrame::ground, MapFrame::herd})
        for (const MapQuantity quantity : {MapQuantity::deviation, crowdingShown(settings)})
            figures.push_back(mapFigure(subject, {}, frame, quantity, settings));
    for (const LawFit kind : {LawFit::local, LawFit::cells}) figures.push_back(fitFigure(subject, kind));
    for (std::size_t m = 0; m < measureEntries().size(); ++m) {
        const std::string& name = measureEntries()[m].name;
        if (name == "cohesion" || name == "polarization" || name == "speed")
            figures.push_back(measureFigure(subject, m));
    }
    return figures;
}

Json checksJson(const LawChecks& checks, const Analysis& analysis) {
    Json json{{"null_band",
               {{"slope_interval", ends(checks.null.slopes)},
                {"p", checks.null.p},
                {"centre", number(checks.null.centre)},
                {"within", checks.null.ofPictures ? "pictures" : "animals"}}}};
    for (const HeldSlope& one : checks.held) json["held_fixed"][one.held] = jsonOf(one.slope);
    for (const Sensitivity& one : checks.sensitivities)
        for (std::size_t i = 0; i < one.values.size(); ++i)
            json["sensitivity"][one.key].push_back({{"setting", one.values[i]}, {"slope", jsonOf(one.slopes[i])}});
    json["sentence"] = checks.sentence(analysis);
    json["disagreements"] = checks.disagreements(analysis);
    json["sampled_observations"] = checks.sampled > 0 ? Json(checks.sampled) : Json();
    return json;
}

std::vector<OutputFile> analysisFiles(const AnalysedRecording& data) {
    std::vector files{tableFile("cells.csv", [data] { return cellTable(data.analysis->ground, data.units()); }),
                      tableFile("herd_cells.csv", [data] { return cellTable(data.analysis->herd, data.units()); }),
                      tableFile("bins.csv", [data] { return fitTable(data.analysis->law, data.units()); }),
                      tableFile("ruled_out.csv", [data] { return guardTable(data.analysis->guards); }),
                      tableFile("frames.csv", [data] { return frameTable(data.tracks(), *data.analysis); }),
                      tableFile("left_out.csv", [data] { return leftOutTable(*data.recording); }),
                      tableFile("flags.csv", [data] { return flagTable(*data.recording); })};
    if (const std::optional<Vec2> place = data.units().inFile.place()) {
        files.push_back(textFile("cells.geojson", [data, place] {
            return cellsAsGeoJson(data.analysis->ground, cellTable(data.analysis->ground, data.units()), *place);
        }));
        files.push_back(textFile("smooth_map.tif", [data, place] {
            return smoothMapAsGeoTiff(*smoothMapOf(data, MapFrame::ground), *place);
        }));
    }
    addGisTracks(files, data.recording);
    if (!data.recording->pool.members.empty())
        files.push_back(tableFile("recordings.csv", [data] { return recordingsTable(data.recording->pool.members); }));
    for (const LawFit kind : {LawFit::local, LawFit::cells})
        if (data.analysis->fit(kind))
            files.push_back(textFile(kind == LawFit::local ? "law.toml" : "cell_law.toml", [data, kind] {
                return lawFileText(lawFrom(*data.analysis->fit(kind), *data.analysis, *data.recording));
            }));
    if (const FormFit* better = betterCurveAmong(data.analysis->forms))
        files.push_back(textFile("curved_law.toml", [data, form = better->curve.bend.form] {
            return lawFileText(lawFrom(*data.analysis->law, *data.analysis, *data.recording, form));
        }));
    return files;
}

void addPower(Chapter& chapter, const AnalysedRecording& data) {
    const std::optional<Power> power = Power::of(*data.analysis);
    chapter.summary["power"] = nullptr;
    if (!power) return;
    const double effect = data.analysis->options.effect;
    const Power::Amount needed = power->neededFor(effect);
    const std::string sentence = power->sentence(effect, data.units().time);
    chapter.facts.push_back({"How much data", sentence});
    chapter.summary["power"] = {{"effect", effect},
                                {"trials", number(needed.trials)},
                                {"duration", needed.duration},
                                {"smallest_effect", power->smallestFound()},
                                {"sentence", sentence}};
    chapter.files.push_back(
        tableFile("power.csv", [table = powerTable(*power, effect, data.units())] { return table; }));
    chapter.figures.push_back(powerFigure(data, *power));
}

Chapter analysisChapter(const AnalysedRecording& data, const LawChecks* checks,
                        const std::shared_ptr<const Breakdown>& breakdown, const FigureSettings& settings) {
    const Analysis& analysis = *data.analysis;
    Chapter chapter{.title = "The recording",
                    .facts = analysisFacts(data, checks),
                    .warnings = data.warnings(),
                    .summary = summaryOf(*data.recording, analysis),
                    .files = analysisFiles(data),
                    .figures = analysisFigures(data, breakdown, settings),
                    .reportTables = {fitTable(analysis.law, data.units())},
                    .methods = analysisMethods(data, checks)};
    chapter.summary["checks"] = checks != nullptr ? checksJson(*checks, analysis) : Json();
    if (!analysis.guards.empty())
        chapter.reportTables.insert(chapter.reportTables.begin(), guardTable(analysis.guards));
    append(chapter.warnings, settings.site.warningsAbout(*data.recording));
    append(chapter.warnings, warningsAboutPanels(data.tracks(), settings));
    addPower(chapter, data);
    if (breakdown) addBreakdown(chapter, breakdown, settings);
    chapter.studySummary = chapter.summary;
    chapter.files.push_back(textFile("methods.txt", [text = methodsOf({&chapter, 1})] { return text + '\n'; }));
    if (checks != nullptr) std::ranges::move(checkFigures(data, *checks), std::back_inserter(chapter.figures));

    return chapter;
}

StageOf<AnalysedRecording> analysing(const StageOf<Recording>& source, bool heedsSelection) {
    return {{.name = "analyse " + source.name,
             .inputs =
                 [source, heedsSelection](const Study& study) {
                     const Settings method = study.section("analysis.");
                     return Inputs{{.settings = heedsSelection ? method : withoutSelection(method)}, {source}};
                 },
             .compute =
                 [source](const Work& work) {
                     return shared(analyseRecording(work.of(source), work.study.settings, work.progress));
                 }}};
}

} // namespace

const StageOf<AnalysedRecording>& analysisStage() {
    static const StageOf<AnalysedRecording> stage = analysing(readStage(), true);
    return stage;
}

StageOf<AnalysedRecording> analysisStageOf(const StageOf<Recording>& source) {
    return analysing(source, false);
}

StageOf<LawChecks> checksStage(const StageOf<AnalysedRecording>& analysis) {
    return cached<LawChecks>(
        {{.name = "check " + analysis.name,
          .inputs = [analysis](const Study&) { return Inputs{.stages = {analysis, breakdownStage(analysis)}}; },
          .compute =
              [analysis](const Work& work) {
                  const AnalysedRecording& subject = *work.of(analysis);
                  return subject.analysis->law && subject.analysis->options.checks != Checks::never
                             ? shared(checkLaw(subject.tracks(), *subject.analysis, work.progress))
                             : nullptr;
              },
          .folder = "analyze",
          .chapter = [analysis](const Evaluator& results, const FigureSettings& settings) -> std::optional<Chapter> {
              const auto data = results.fresh(analysis);
              return data ? std::optional(analysisChapter(*data, results.fresh(checksStage(analysis)).get(),
                                                          results.fresh(breakdownStage(analysis)), settings))
                          : std::nullopt;
          }}});
}

} // namespace drover
