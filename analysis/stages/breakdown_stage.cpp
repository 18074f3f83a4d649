#include "analysis/stages/breakdown_stage.h"

#include "analysis/figures/group_figures.h"
#include "analysis/figures/group_tables.h"
#include "analysis/figures/time_figure.h"
#include "analysis/groups/samples_csv.h"
#include "analysis/stages/analysis_stage.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {
namespace {

struct GroupKind {
    Grouping Breakdown::* grouping;
    std::string name;
    std::string plural; ///< the JSON key, and the name of the table
    std::string label;
    std::string differencesFile;
};

/// For two groups or more.
void addGroupFigures(Chapter& chapter, const std::shared_ptr<const Breakdown>& breakdown, const Grouping& grouping,
                     const std::string& kind, const FigureSettings& settings) {
    std::ranges::move(groupFigures(breakdown, grouping, kind, MapFrame::herd, settings),
                      std::back_inserter(chapter.figures));
    const std::vector<Figure> onGround = groupFigures(breakdown, grouping, kind, MapFrame::ground, settings);
    chapter.figures.insert(chapter.figures.end(), onGround.begin() + 1, onGround.end());
}

void addStates(Chapter& chapter, const std::shared_ptr<const Breakdown>& kept, const FigureSettings& settings) {
    const Breakdown& breakdown = *kept;
    const States& states = breakdown.states;
    const Starts& starts = breakdown.starts;
    const Units& units = breakdown.data.units();
    chapter.files.push_back(tableFile("states.csv", [table = stateTable(breakdown)] { return table; }));
    chapter.summary["states"] = nullptr;
    if (states.all.empty()) return;
    const auto ratioJson = [](const Estimate& logarithm) {
        const Range interval{std::exp(logarithm.interval().low), std::exp(logarithm.interval().high)};
        return std::isnan(logarithm.margin) ? Json()
                                            : Json{{"value", std::exp(logarithm.value)}, {"interval", ends(interval)}};
    };
    chapter.facts.insert(chapter.facts.end(), {{"States", states.sentence(units)}, {"Starts", starts.sentence(units)}});
    chapter.summary["states"] = {{"from", states.areGiven ? "file" : "model"},
                                 {"step", states.stepTime},
                                 {"states", jsonOf(stateTable(breakdown))},
                                 {"sentence", states.sentence(units)},
                                 {"starts",
                                  {{"spread", starts.spread()},
                                   {"ratio", ratioJson(starts.overall)},
                                   {"ratio_at_one_moment", ratioJson(starts.atOneMoment)},
                                   {"sentence", starts.sentence(units)}}}};
    if (states.all.size() < 2) return;
    chapter.figures.push_back(statesFigure(breakdown));
    addGroupFigures(chapter, kept, breakdown.byState, "state", settings);
    chapter.methods.push_back(
        states.areGiven ? "Behavioural states were those of the file."
                        : fmt::format("Behavioural states came from a hidden Markov model of steps (gamma) and turns "
                                      "(von Mises) over {} {}. {}",
                                      rounded(states.stepTime), units.time,
                                      breakdown.data.analysis->options.states
                                          ? "Their number was set beforehand."
                                          : "A state was added while that predicted held-out steps better, and all "
                                            "states differed twofold in speed or plainly in their turns."));
    if (!std::isnan(starts.overall.margin))
        chapter.methods.emplace_back(
            "The chance to leave the slowest state just after one of the three nearest neighbours had "
            "done so was compared with that at other times by Mantel–Haenszel ratios, within trials and within "
            "moments.");
}

void addGroups(Chapter& chapter, const std::shared_ptr<const Breakdown>& breakdown, const GroupKind& kind,
               const FigureSettings& settings) {
    const Grouping& grouping = (*breakdown).*kind.grouping;
    chapter.summary[kind.plural] = nullptr;
    if (grouping.groups.empty()) return;
    Table groups = groupTable(*breakdown, grouping, kind.name);
    Table differences = differenceTable(*breakdown, grouping);
    const std::string sentence = breakdown->sentenceOn(grouping);
    chapter.facts.push_back({kind.label, sentence});
    chapter.summary[kind.plural] = {{"groups", jsonOf(groups)},
                                    {"differences", jsonOf(differences)},
                                    {"units", grouping.unitsInWords()},
                                    {"sentence", sentence}};
    chapter.files.push_back(tableFile(kind.plural + ".csv", [groups] { return groups; }));
    if (grouping.groups.size() < 2) return;
    chapter.files.push_back(tableFile(kind.differencesFile, [differences] { return differences; }));
    chapter.reportTables.push_back(differences);
    addGroupFigures(chapter, breakdown, grouping, kind.name, settings);
    chapter.methods.push_back(
        fmt::format("The {} were compared by their pooled values. Each difference has a 95 % interval from a jackknife "
                    "over {}, which was paired if both had the same units, and else had Welch's degrees of freedom. "
                    "A difference was called clear if its p was under 0.05 after Holm's correction for their number.",
                    kind.plural, grouping.unitsInWords()));
}

} // namespace

StageOf<Breakdown> breakdownStage(const StageOf<AnalysedRecording>& analysis) {
    return {{.name = "break down " + analysis.name,
             .inputs =
                 [analysis](const Study& study) {
                     return Inputs{{.settings = analysis.name == analysisStage().name
                                                    ? study.sections({"analysis.conditions", "analysis.stretches"})
                                                    : Settings()},
                                   {analysis}};
                 },
             .compute =
                 [analysis](const Work& work) {
                     return shared(breakDown(*work.of(analysis), readSettings<GroupSettings>(work.study.settings),
                                             work.progress));
                 }}};
}

void addBreakdown(Chapter& chapter, const std::shared_ptr<const Breakdown>& breakdown, const FigureSettings& settings) {
    const Analysis& analysis = *breakdown->data.analysis;
    const bool hasTrials = breakdown->trials.groups.size() > 1;
    chapter.facts.push_back({"Trials", breakdown->trialsSentence()});
    chapter.files.push_back(tableFile("trials.csv", [breakdown] { return trialTable(*breakdown); }));
    chapter.files.push_back(tableFile("animals.csv", [breakdown] { return animalTable(*breakdown, false); }));
    if (hasTrials)
        chapter.files.push_back(
            tableFile("animals_by_trial.csv", [breakdown] { return animalTable(*breakdown, true); }));
    if (analysis.options.writeSamples)
        chapter.files.push_back({"samples.csv", [breakdown](SafeFile& file, Progress& progress) {
                                     writeSamples(*breakdown, file, progress);
                                 }});
    const std::vector<Quantity> quantities = quantitiesIn(breakdown->data.units());
    for (std::size_t q = 0; q < quantities.size() && hasTrials; ++q)
        if (std::ranges::any_of(breakdown->trials.groups,
                                [q](const Group& trial) { return !std::isnan(trial.values[q].value); }))
            chapter.figures.push_back(trialsFigure(*breakdown, q));
    addGroups(chapter, breakdown, {&Breakdown::conditions, "condition", "conditions", "Conditions", "differences.csv"},
              settings);
    addGroups(chapter, breakdown,
              {&Breakdown::stretches, "stretch", "stretches", "Stretches", "stretch_differences.csv"}, settings);
    addStates(chapter, breakdown, settings);
    if (analysis.rows.samples.empty()) return;
    if (!breakdown->animals.pooled.empty()) chapter.figures.push_back(animalsFigure(*breakdown));
    chapter.figures.push_back(timeFigure(*breakdown, "spread"));
    if (analysis.group.summaryOf("dog_distance").count > 0)
        chapter.figures.push_back(timeFigure(*breakdown, "dog_distance"));
}

} // namespace drover
