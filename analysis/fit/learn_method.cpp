#include "analysis/fit/learn_method.h"

#include "analysis/figures/rule_figures.h"
#include "analysis/fit/users_scenario.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"

#include <fmt/format.h>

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

Json learningJson(const Learning& made, const FittedHerd& herd) {
    const RuleFindings& found = made.found;
    return {{"learned_trials", herd.split.fittedTrials},
            {"held_out_trials", herd.split.namedTrials},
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
            {"judged_on", herd.realism ? Json(herd.split.judgedOn) : Json()},
            {"sentences",
             {{"interval", made.intervalSentence()},
              {"herd", made.termsSentence(false)},
              {"dog", made.termsSentence(true)},
              {"density", made.densitySentence()}}}};
}

std::string learningMethod(const Learning& made, std::size_t trials) {
    const std::string text = fmt::format(
        "Each change of velocity over {} {} was regressed by ridge least squares on the animal's own motion, its 13 "
        "nearest neighbours and the herd's centre{}, in {}; bands came from a jackknife over {}.",
        rounded(made.found.interval.chosen.time), made.scenario.read<RunSettings>().timeUnit,
        made.found.dog.decisions > 0 ? ", and on the dog" : "", counted(trials, "trial"),
        counted(made.found.units, made.found.unitsAreTrials ? "trial" : "block"));
    return made.adjustingRuns == 0
               ? text
               : text +
                     fmt::format(
                         " The noise and some extra pulls were then adjusted by indirect inference, in {} simulations.",
                         made.adjustingRuns);
}

void describeLearning(const std::shared_ptr<const FittedHerd>& herd, Chapter& chapter) {
    const auto made = shared(decoded<Learning>(herd->fitted.details));
    chapter.facts.insert(chapter.facts.end(), {{"The herd", made->termsSentence(false)},
                                               {"The dog", made->termsSentence(true)},
                                               {"Density", made->densitySentence()},
                                               {"Interval", made->intervalSentence()}});
    chapter.summary["learning"] = chapter.studySummary["learning"] = learningJson(*made, *herd);
    chapter.files.insert(chapter.files.end(),
                         {tableFile("rules.csv", [made] { return responseTable(made->found.responses); }),
                          tableFile("terms.csv", [made] { return termTable(made->found); })});
    chapter.reportTables.push_back(termTable(made->found));
    chapter.methods.push_back(learningMethod(*made, herd->split.fittedTrials.size()));
    for (const auto figuresOf : {responseCurveFigures, responseMapFigures, evidenceFigures})
        std::ranges::move(figuresOf(*made), std::back_inserter(chapter.figures));
}

Fitted learn(const FitTask& task) {
    const Learning made = learnRules(task.tracks, task.evidence.faults().jitter,
                                     readSettings<LearnSettings>(task.settings), task.seed(), task.progress);
    Fitted fitted{
        made.scenario, made.warnings, encoded(made), {{"learn.interval", rounded(made.found.interval.chosen.time)}}};
    // A farm that the user has drawn stays.
    if (!Field(readSettings<FieldSettings>(task.start.complete())).isBare() &&
        task.start.read<RunSettings>().units() == task.tracks.units) {
        for (const char* section : {"field.", "goal.", "herd.start", "dogs.start"})
            fitted.scenario = withKeysOf(fitted.scenario, task.start, section);
        fitted.scenario.fieldGiven = task.start.fieldGiven;
    }
    return fitted;
}

std::string whyNotToLearn(const Evidence& evidence, const Scenario& /*start*/) {
    if (!evidence.fitted().hasIdentities) return "It follows each animal, and this recording has no ids.";
    return evidence.estimator().orientation == Orientation::body
               ? "It learns from the direction of travel, and this recording shows its order in the bodies' axes."
               : "";
}

} // namespace

FitMethod learnMethod() {
    return {.name = "learn",
            .summary = "Learn the herd's rules",
            .parameters = parametersOf<LearnSettings>(),
            .whyUnsuited = whyNotToLearn,
            .fit = learn,
            .describe = describeLearning};
}

} // namespace drover
