#include "analysis/stages/simulation_stage.h"

#include "analysis/figures/farm_figure.h"
#include "analysis/figures/feedback_figure.h"
#include "analysis/figures/on_the_ground.h"
#include "analysis/figures/side_by_side.h"
#include "analysis/law/sentences.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/result_folder.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"
#include "core/sim/scenario_checks.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>

namespace drover {

namespace {

Json readingJson(const std::optional<Reading>& reading, const SpreadCurve& target) {
    if (!reading) return nullptr;
    Json json = jsonOf(reading->curveLike(target).line);
    json["density_percentiles"] = reading->anchors;
    json["excess"] = reading->excessOver(target);
    return json;
}

Json feedbackJson(const Feedback& feedback) {
    return {{"mode", feedback.mode == LawMode::matched ? "matched" : "direct"},
            {"relative_density", feedback.densityRatio.has_value()},
            {"target", jsonOf(feedback.target.line)},
            {"input", jsonOf(feedback.input.line)},
            {"achieved", readingJson(feedback.achieved, feedback.target)},
            {"constant_input", feedback.constantNoise ? number(feedback.constantInput) : Json()},
            {"constant_noise", readingJson(feedback.constantNoise, feedback.target)},
            {"added_slope", jsonOf(feedback.addedSlope)},
            {"added_change", jsonOf(feedback.addedChange)},
            {"sentence", feedback.sentence()}};
}

/// `tracks` are those of the run, if it has been made.
bool hasDogs(const Scenario& scenario, const Tracks& tracks) {
    return tracks.frames.empty() ? scenario.read<DogSettings>().count > 0
                                 : std::ranges::count(tracks.animals, Role::dog, &Animal::role) > 0;
}

std::string simulationMethod(const Scenario& scenario, bool withDogs, bool likeData) {
    const auto use = scenario.read<LawUse>();
    const bool replays = scenario.strategy().followsRecording;
    std::string text =
        fmt::format("The simulation used the {} model{} and the seed {}.", scenario.model().name,
                    withDogs && !replays ? ", dogs with the " + scenario.strategy().name + " strategy," : "",
                    scenario.read<RunSettings>().seed);
    if (likeData)
        text += fmt::format(" Each clip started as the recording's did{}.",
                            withDogs && replays ? ", with its dogs replayed" : "");
    if (use.input())
        text +=
            fmt::format(" Each step was turned by Ornstein–Uhlenbeck noise of {}, with a correlation time of {} {}.",
                        formulaOf(*use.input()), rounded(use.inputCorrelationTime.value_or(usualCorrelationTime())),
                        scenario.read<RunSettings>().timeUnit);
    return text;
}

std::vector<Fact> simulationFacts(const Simulated& simulated) {
    const Outcome& outcome = simulated.outcome;
    std::string ending = "no goal";
    if (outcome.success)
        ending = *outcome.success ? "goal reached" : fmt::format("goal not reached, as {}", inWords(outcome.failure));
    const std::string run = fmt::format("{}: {}, {} {}, {}", simulated.scenario.name,
                                        counted(static_cast<std::size_t>(outcome.steps), "step"), rounded(outcome.time),
                                        simulated.recording.tracks.units.time, ending);
    return {{"Simulated", simulated.stateHash.empty() ? simulated.scenario.name : run},
            {"Law", simulated.feedback ? simulated.feedback->sentence() : ""},
            {"State hash", simulated.stateHash}};
}

Study simulatedPart(const Study& study) {
    Study part{.scenario = study.scenario, .likeData = study.likeData};
    writeSettings(readSettings<Estimator>(study.settings), part.settings);
    return part;
}

AnyResult runSimulation(const Work& work) {
    Streaming streaming;
    if (ResultFolder* out = work.space.out) {
        out->refuseIfData(work.folder() / "tracks.csv");
        streaming.write = [&work, out](const auto& fill) { out->write(work.folder() / "tracks.csv", fill); };
    }
    return shared(
        simulate(work.study, work.study.likeData ? &work.of(readStage())->tracks : nullptr, work.progress, streaming));
}

/// What can be said without its tracks.
Chapter scenarioChapter(const std::shared_ptr<const Simulated>& simulated, bool likeData) {
    const bool withDogs = hasDogs(simulated->scenario, simulated->recording.tracks);
    Chapter chapter{.title = "The simulation",
                    .facts = simulationFacts(*simulated),
                    .warnings = simulated->recording.warnings,
                    .summary = bareSummary(),
                    .files = {textFile("scenario.toml", [simulated] { return scenarioFileText(simulated->scenario); })},
                    .methods = {simulationMethod(simulated->scenario, withDogs, likeData)},
                    .sources =
                        withDogs ? sourcesOf(simulated->scenario) : std::vector{simulated->scenario.model().citation}};
    append(chapter.warnings, gatesTooNarrow(simulated->scenario));
    chapter.summary["feedback"] = simulated->feedback ? feedbackJson(*simulated->feedback) : Json();
    if (simulated->feedback) chapter.figures = {feedbackFigure(*simulated->feedback)};
    return chapter;
}

std::optional<Chapter> simulationChapter(const Evaluator& results, const FigureSettings& settings) {
    const auto measured = results.fresh(simulationAnalysisStage());
    const auto simulated = results.fresh(simulationStage());
    if (!measured || !simulated) return std::nullopt;
    Chapter chapter = scenarioChapter(simulated, results.study().likeData);
    const std::vector<Fact> measures = factsOf(measured->analysis->group, measured->units());
    chapter.facts.insert(chapter.facts.begin() + 1, measures.begin(), measures.end());

    if (const auto data = results.fresh(readStage()); data && results.study().likeData)
        chapter.warnings.insert(chapter.warnings.begin(), data->warnings.begin(), data->warnings.end());
    if (measured->tracks().frames.empty())
        chapter.warnings.push_back(
            {"nothing_recorded", "Nothing was recorded, so there are no measures and no laws.", "run.record_every"});
    else
        for (const Warning& warning : measured->analysis->warnings)
            chapter.warnings.emplace_back(warning).text.insert(0, "Measuring the simulated tracks: ");

    const Outcome& outcome = simulated->outcome;
    chapter.studySummary = {{"outcome",
                             {{"success", outcome.success ? Json(*outcome.success) : Json()},
                              {"steps", outcome.steps},
                              {"time", outcome.time},
                              {"failure", outcome.success == false ? Json(nameOf(outcome.failure)) : Json()}}},
                            {"state_hash", simulated->stateHash},
                            {"feedback", chapter.summary["feedback"]}};
    chapter.summary = summaryOf(simulated->recording, *measured->analysis);
    chapter.summary.update(chapter.studySummary);
    if (!simulated->streamed) chapter.files.push_back(tracksFile(measured->recording));
    if (!simulated->streamed) addGisTracks(chapter.files, measured->recording);
    if (measured->tracks().frames.empty()) return chapter;
    chapter.figures.push_back(farmFigure(simulated->scenario, [run = measured->recording] { return run; }, settings));
    if (const auto data = results.fresh(readStage());
        data && results.study().likeData && results.study().other.empty()) {
        chapter.figures.push_back(sideBySideFigure({data, measured->recording},
                                                   {data->tracks.simulated ? "first" : "real", "simulated"}, settings));
        append(chapter.warnings, warningsAboutPanels(data->tracks, settings));
    }
    return chapter;
}

} // namespace

const StageOf<Simulated>& simulationStage() {
    static const StageOf<Simulated> stage{
        {.name = "simulate",
         .inputs =
             [](const Study& study) {
                 return Inputs{simulatedPart(study),
                               study.likeData ? std::vector<Stage>{readStage()} : std::vector<Stage>()};
             },
         .compute = runSimulation,
         .folder = "simulate",
         .encode =
             [](const AnyResult& result) {
                 const auto simulated = std::static_pointer_cast<const Simulated>(result);
                 return simulated->feedback && !simulated->streamed ? encoded(*simulated)
                                                                    : ""; // matching a law is what takes time
             },
         .decode = [](const std::string& bytes, const Work&) { return shared(decoded<Simulated>(bytes)); }}};
    return stage;
}

const StageOf<AnalysedRecording>& simulationAnalysisStage() {
    static const StageOf<AnalysedRecording> stage{
        {.name = "analyse simulation",
         .inputs =
             [](const Study& study) {
                 const Settings method = study.section("analysis.");
                 // A choice of trials, times or region holds for a simulation only if that is like the data.
                 return Inputs{{.settings = study.likeData ? method : withoutSelection(method)}, {simulationStage()}};
             },
         .compute =
             [](const Work& work) {
                 const auto simulated = work.of(simulationStage());
                 Settings method = work.study.settings;
                 if (readSettings<Estimator>(method).orientation == Orientation::detect &&
                     simulated->orientation != Orientation::detect)
                     method["analysis.orientation"] = simulated->orientation == Orientation::body ? "body" : "velocity";
                 if (const auto lawOwn = readLaw(simulated->scenario.given()).measuredWith;
                     lawOwn && readSettings<Estimator>(method).reference == Reference::detect &&
                     lawOwn->orientation == Orientation::body)
                     method["analysis.reference"] = lawOwn->reference == Reference::others ? "others" : "herd";
                 return shared(analyseRecording({simulated, &simulated->recording}, method, work.progress));
             },
         .folder = "simulate",
         .chapter = simulationChapter}};
    return stage;
}

const StageOf<Simulated>& lawInputStage() {
    static const StageOf<Simulated> stage{
        {.name = "find the law's input",
         .inputs = [](const Study& study) { return Inputs{simulatedPart(study)}; },
         .compute = [](const Work& work) { return shared(prepareLaw(work.study, work.progress)); },
         .folder = "simulate",
         .chapter = [](const Evaluator& results, const FigureSettings&) -> std::optional<Chapter> {
             const auto simulated = results.fresh(lawInputStage());
             return simulated ? std::optional(scenarioChapter(simulated, false)) : std::nullopt;
         }}};
    return stage;
}

std::vector<std::string> sourcesOf(const Scenario& scenario) {
    return {scenario.model().citation, scenario.strategy().citation};
}

} // namespace drover
