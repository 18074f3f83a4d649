#include "analysis/stages/learn_stage.h"

#include "analysis/figures/rule_figures.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/realism_chapter.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

namespace {

const char* keyOf(Topic topic) {
    switch (topic) {
    case Topic::attraction: return "attraction";
    case Topic::alignment: return "alignment";
    case Topic::ahead: return "ahead";
    case Topic::centre: return "centre";
    case Topic::dog: return "dog";
    case Topic::herdMotion: return "herd_motion";
    case Topic::herdDistance: return "herd_distance";
    case Topic::goal: return "goal";
    default: return "own_motion";
    }
}

Table termTable(const RuleFindings& found) {
    Table table{{"of", "term", "gain", "low", "high", "supported", "meaning"}};
    const auto add = [&](const char* of, const char* term, const Estimate& gain, const std::string& meaning) {
        table.rows.push_back({of, term, gain.value, gain.interval().low, gain.interval().high,
                              gain.interval().low > 0 ? "true" : "false", meaning});
    };
    for (const TopicTest& test : found.herd.topics)
        add("herd", keyOf(test.topic), test.gain, nameOf(test.topic, false));
    add("herd", "noise_by_density", found.densityGain, "noise that follows density");
    for (const TopicTest& test : found.dog.topics) add("dog", keyOf(test.topic), test.gain, nameOf(test.topic, true));
    return table;
}

Json learningJson(const Learning& made) {
    const RuleFindings& found = made.found;
    return {{"learned_trials", made.learnedTrials},
            {"held_out_trials", made.heldOutTrials},
            {"interval", found.interval.chosen.time},
            {"jitter", found.interval.jitter},
            {"decisions", found.herd.decisions},
            {"dog_decisions", found.dog.decisions},
            {"explained", number(found.herd.explained)},
            {"dog_explained", number(found.dog.explained)},
            {"terms", jsonOf(termTable(found), {"supported"})},
            {"noise_by_density",
             {{"gain", jsonOf(found.densityGain)},
              {"slope", number(found.densitySlope)},
              {"used", found.noiseFollowsDensity()}}},
            {"adjusting_runs", made.adjustingRuns},
            {"judged_on", made.realism ? Json(made.judgedOn) : Json()},
            {"sentences",
             {{"interval", made.intervalSentence()},
              {"herd", made.termsSentence(false)},
              {"dog", made.termsSentence(true)},
              {"density", made.densitySentence()}}}};
}

std::string learningMethod(const Learning& made) {
    const std::string text = fmt::format(
        "Each change of velocity over {} {} was regressed by ridge least squares on the animal's own motion, its 13 "
        "nearest neighbours, the herd's centre and any dog, in {}; bands came from a jackknife over {}.",
        rounded(made.found.interval.chosen.time), made.scenario.read<RunSettings>().timeUnit,
        counted(made.learnedTrials.size(), "trial"),
        counted(made.found.units, made.found.unitsAreTrials ? "trial" : "block"));
    return made.adjustingRuns == 0
               ? text
               : text +
                     fmt::format(
                         " The noise and some extra pulls were then adjusted by indirect inference, in {} simulations.",
                         made.adjustingRuns);
}

std::optional<Chapter> learningChapter(const Evaluator& results, const FigureSettings& /*settings*/) {
    const auto made = results.fresh(learnStage());
    const auto data = results.fresh(readStage());
    if (!made || !data) return std::nullopt;
    Chapter chapter{.title = "The learned rules",
                    .facts = {{"The herd", made->termsSentence(false)},
                              {"The dog", made->termsSentence(true)},
                              {"Density", made->densitySentence()},
                              {"Interval", made->intervalSentence()}},
                    .warnings = made->warnings,
                    .summary = summaryOf(*data),
                    .studySummary = {{"learning", learningJson(*made)}},
                    .files = {textFile("scenario.toml", [made] { return scenarioFileText(made->scenario); }),
                              tableFile("rules.csv", [made] { return responseTable(made->found.responses); }),
                              tableFile("terms.csv", [made] { return termTable(made->found); })},
                    .figurePrefix = "learn_",
                    .reportTables = {termTable(made->found)},
                    .methods = {learningMethod(*made)}};
    chapter.summary.update(chapter.studySummary);
    for (const auto figuresOf : {responseCurveFigures, responseMapFigures, evidenceFigures})
        std::ranges::move(figuresOf(*made), std::back_inserter(chapter.figures));
    if (!made->realism) return chapter;
    chapter.facts.insert(
        chapter.facts.begin(),
        {"In short", fmt::format("{} It was judged on {}.", made->realism->classifierSentence(), made->judgedOn)});
    addRealism(chapter, *made->realism);
    return chapter;
}

} // namespace

const StageOf<Learning>& learnStage() {
    static const StageOf<Learning> stage = cached<Learning>(
        {{.name = "learn",
          .inputs =
              [](const Study& study) {
                  Inputs inputs{{.settings = study.sections({"analysis.", "learn."})}, {readStage()}};
                  inputs.study.scenario.set("run.seed", study.scenario.read<RunSettings>().seed);
                  return inputs;
              },
          .compute =
              [](const Work& work) {
                  return shared(learn(*work.of(readStage()), work.study.settings,
                                      static_cast<std::uint64_t>(work.study.scenario.read<RunSettings>().seed),
                                      work.progress));
              },
          .folder = "learn",
          .chapter = learningChapter}});
    return stage;
}

} // namespace drover
