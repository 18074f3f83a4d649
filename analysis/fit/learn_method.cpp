#include "analysis/fit/learn_method.h"

#include "analysis/figures/rule_figures.h"
#include "analysis/fit/users_scenario.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"
#include "core/network/perception.h"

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
            {"weights", made.weights},
            {"has_arena", made.arena.exists()},
            {"judged_on", herd.realism ? Json(herd.split.judgedOn) : Json()},
            {"sentences",
             {{"interval", made.intervalSentence()},
              {"herd", made.termsSentence(false)},
              {"dog", made.termsSentence(true)},
              {"density", made.densitySentence()},
              {"arena", made.arenaSentence()}}}};
}

std::vector<std::string> learningMethods(const Learning& made, std::size_t trials) {
    const bool hasDog = made.scenario.read<DogSettings>().count > 0;
    std::vector<std::string> methods{fmt::format(
        "A mixture density network of {} weights was fitted by maximum likelihood to {} changes of velocity over {} "
        "{}, "
        "in {}. It was told the animal's own recent motion, its {} nearest neighbours{}{}, and traits that last for an "
        "animal and for a trial.{}",
        withCommas(made.weights), withCommas(static_cast<std::size_t>(made.examples)),
        rounded(made.found.interval.chosen.time), made.scenario.read<RunSettings>().timeUnit, counted(trials, "trial"),
        std::min<std::size_t>(mostNeighbours, made.scenario.read<HerdSettings>().count - 1), hasDog ? ", the dog" : "",
        made.arena.exists() ? ", the walls and its place in the arena" : "",
        hasDog ? " A second network was fitted to the dog." : "")};
    if (made.adjustingRuns > 0)
        methods.push_back(fmt::format(
            "Five corrections of spacing and pace were then tuned by stochastic approximation, in {} simulations.",
            made.adjustingRuns));
    methods.push_back(fmt::format("For the response curves, each change of velocity was regressed by least squares on "
                                  "the animal's own motion, its {} "
                                  "nearest neighbours and the herd's centre{}; bands came from a jackknife over {}.",
                                  herd_rule::neighbours, made.found.dog.decisions > 0 ? ", and on the dog" : "",
                                  counted(made.found.units, made.found.unitsAreTrials ? "trial" : "block")));
    return methods;
}

void describeLearning(const std::shared_ptr<const FittedHerd>& herd, Chapter& chapter) {
    const auto made = shared(decoded<Learning>(herd->fitted.details));
    chapter.facts.insert(chapter.facts.end(), {{"The herd", made->termsSentence(false)},
                                               {"The dog", made->termsSentence(true)},
                                               {"Density", made->densitySentence()},
                                               {"Interval", made->intervalSentence()},
                                               {"Arena", made->arenaSentence()}});
    chapter.summary["learning"] = chapter.studySummary["learning"] = learningJson(*made, *herd);
    chapter.files.insert(chapter.files.end(),
                         {tableFile("rules.csv", [made] { return responseTable(made->found.responses); }),
                          tableFile("terms.csv", [made] { return termTable(made->found); })});
    chapter.reportTables.push_back(termTable(made->found));
    std::ranges::move(learningMethods(*made, herd->split.fittedTrials.size()), std::back_inserter(chapter.methods));
    if (made->arena.exists()) chapter.figures.push_back(arenaFigure(*made));
    for (const auto figuresOf : {responseCurveFigures, responseMapFigures, evidenceFigures})
        std::ranges::move(figuresOf(*made), std::back_inserter(chapter.figures));
}

Fitted learn(const FitTask& task) {
    const Learning made = learnHerd(task.tracks, task.evidence.faults(), task.evidence.arena(),
                                    readSettings<LearnSettings>(task.settings), task.seed(), task.progress);
    Fitted fitted{
        made.scenario, made.warnings, encoded(made), {{"learn.interval", rounded(made.found.interval.chosen.time)}}};
    // A farm that the user has drawn stays.
    if (!made.arena.exists() && task.start.read<FieldSettings>().arena.empty() &&
        !Field(readSettings<FieldSettings>(task.start.complete())).isBare() &&
        task.start.read<RunSettings>().units() == task.tracks.units) {
        fitted.scenario.unset("field.");
        for (const char* section : {"field.", "goal.", "herd.start", "dogs.start"})
            fitted.scenario = withKeysOf(fitted.scenario, task.start, section);
        fitted.scenario.fieldGiven = task.start.fieldGiven;
    }
    return fitted;
}

std::string whyNotToLearn(const Evidence& evidence, const Scenario& /*start*/) {
    if (!evidence.fitted().hasIdentities) return "It follows each animal, and this recording has no ids.";
    constexpr std::size_t fewestForAxes = 20'000; // observations
    return evidence.estimator().orientation == Orientation::body && evidence.fitted().herdObservations() < fewestForAxes
               ? "These animals hardly move, so it needs a longer recording of them to learn what keeps them together."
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
