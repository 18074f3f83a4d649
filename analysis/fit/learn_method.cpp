#include "analysis/figures/rule_figures.h"
#include "analysis/fit/fit_method.h"
#include "analysis/fit/users_scenario.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"
#include "core/network/perception.h"

#include <fmt/format.h>

namespace drover {

namespace {

Table termTable(const RuleFindings& found) {
    Table table{{"of", "term", "gain", "low", "high", "supported", "meaning", "sign", "finding"}};
    constexpr std::array findings{"supported", "no evidence", "may be a by-product", "may be a common cause"};
    const auto add = [&](const char* of, const TopicTest& test) {
        table.rows.push_back({of, test.key, test.gain.value, test.gain.interval().low, test.gain.interval().high,
                              test.helps() ? "true" : "false", TopicWords::of(test).meaning, test.sign,
                              test.wasTried() ? findings[static_cast<std::size_t>(test.finding)] : "not tested"});
    };
    for (const TopicTest& test : found.herd.topics) add("herd", test);
    add("herd", found.density);
    for (const TopicTest& test : found.dog.topics) add("dog", test);
    return table;
}

Json heededJson(const Heeded& heeded) {
    if (heeded.kinds.empty()) return nullptr;
    Json kinds = Json::array();
    for (const Neighbourhood::Kind kind : heeded.kinds)
        kinds.push_back(std::array{"", "rank", "distance", "", "random"}[static_cast<std::size_t>(kind)]);
    return {{"best", kinds.size() == 1 ? kinds[0] : Json()},
            {"not_ruled_out", kinds},
            {"count", heeded.count},
            {"counts", heeded.counts.empty() ? Json() : ends(heeded.counts)},
            {"reach", number(heeded.reach)}};
}

Json learningJson(const Learning& made, const FittedHerd& herd) {
    const RuleFindings& found = made.found;
    return {{"learned_trials", herd.split.fittedTrials},
            {"held_out_trials", herd.split.namedTrials},
            {"interval", made.interval.chosen.time},
            {"jitter", made.interval.jitter},
            {"decisions", found.herd.decisions},
            {"dog_decisions", found.dog.decisions},
            {"explained", number(found.herd.explained)},
            {"dog_explained", number(found.dog.explained)},
            {"terms", jsonOf(termTable(found), {"supported"})},
            {"common_cause", found.hasCommonCause},
            {"neighbours", heededJson(found.heeded)},
            {"noise_by_density",
             {{"gain", jsonOf(found.density.gain)},
              {"slope", number(found.densitySlope)},
              {"used", found.density.helps()}}},
            {"adjusting_runs", made.adjustingRuns},
            {"weights", made.weights},
            {"has_arena", made.arena.exists()},
            {"judged_on", herd.realism ? Json(herd.split.judgedOn) : Json()},
            {"sentences",
             {{"interval", made.intervalSentence()},
              {"herd", made.herdSentence()},
              {"neighbours", made.neighboursSentence()},
              {"dog", made.dogSentence()},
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
        rounded(made.interval.chosen.time), made.scenario.read<RunSettings>().timeUnit, counted(trials, "trial"),
        std::min<std::size_t>(mostNeighbours, made.scenario.read<HerdSettings>().count - 1), hasDog ? ", the dog" : "",
        made.arena.exists() ? ", the walls and its place in the arena" : "",
        hasDog ? " A second network was fitted to the dog." : "")};
    if (made.adjustingRuns > 0)
        methods.push_back(fmt::format(
            "Five corrections of spacing and pace were then tuned by stochastic approximation, in {} simulations.",
            made.adjustingRuns));
    methods.push_back(fmt::format(
        "For the response curves, each change of velocity was regressed by least squares on the animal's own motion, "
        "the walls{}{} and its neighbours; bands came from a jackknife over {}. An interaction counted as supported "
        "if, "
        "in units that were left out, real neighbours predicted better than strangers: the herd of the same trial, at "
        "the other time when an animal stood nearest to the same spot.",
        made.found.dog.decisions > 0 ? ", the dog" : "",
        made.found.hasCommonCause ? ", the whole herd's mean place and motion (which stood in for a common cause)" : "",
        counted(made.found.units, made.found.unitsAreTrials ? "trial" : "block")));
    return methods;
}

void describeLearning(const std::shared_ptr<const FittedHerd>& herd, Chapter& chapter) {
    const auto made = shared(decoded<Learning>(herd->fitted.details));
    chapter.facts.insert(chapter.facts.end(), {{"The herd", made->herdSentence()},
                                               {"Neighbours", made->neighboursSentence()},
                                               {"The dog", made->dogSentence()},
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
    const Learning made =
        learnHerd(task.tracks, task.evidence.faults(), task.evidence.arena(),
                  readSettings<LearnSettings>(task.settings), task.effort == Effort::full, task.seed(), task.progress);
    Fitted fitted{
        made.scenario, made.warnings, encoded(made), {{"learn.interval", rounded(made.interval.chosen.time)}}};
    // A farm that the user has drawn or mapped stays.
    const bool isMapped = task.start.fieldGiven && task.start.units().inFile.place();
    if ((isMapped || (!made.arena.exists() && task.start.read<FieldSettings>().arena.empty())) &&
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

/// Regresses each change of velocity on what the animal could sense.
FitMethod learnMethod() {
    return {.name = "learn",
            .summary = "Learn the herd's rules",
            .parameters = parametersOf<LearnSettings>(),
            .whyUnsuited = whyNotToLearn,
            .fit = learn,
            .describe = describeLearning};
}

} // namespace drover
