#include "analysis/stages/optimise_stage.h"

#include "analysis/figures/optimise_figures.h"
#include "analysis/optimise/candidates.h"
#include "analysis/stages/fit_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/result_folder.h"
#include "analysis/study/serialization.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"

#include <fmt/format.h>

namespace drover {
namespace {

Table strategiesTable(const Optimisation& made, std::size_t mostRows) {
    Table table{{"strategy", "dogs", "success", "success_low", "success_high", "arrived", "mean_time", "score", "runs",
                 "round", "confirmed", "settings", "worst_herd"}};
    for (const TriedDogs& one : std::span(made.tried).first(std::min(mostRows, made.tried.size()))) {
        const Rank& rank = one.rank;
        table.rows.push_back({one.strategy, static_cast<double>(one.dogs), rank.success.value,
                              rank.success.interval.low, rank.success.interval.high, rank.arrived, rank.meanTime,
                              rank.score, static_cast<double>(rank.runs), static_cast<double>(one.round),
                              made.isConfirmed() && one.round == made.rounds ? "true" : "false", one.settings,
                              made.herds[one.kind].name});
    }
    return table;
}

/// A row for each team that was confirmed, with each kind of herd.
Table herdsTable(const Optimisation& made) {
    Table table{{"herd", "team", "winner", "success", "success_low", "success_high", "mean_time", "runs", "split",
                 "stuck", "out_of_time", "auc", "realism"}};
    for (const TriedHerd& herd : made.herds) {
        for (Rank rank : herd.confirmation.ranks) {
            const auto count = [&](Failure cause) { return static_cast<double>(rank.failures[cause]); };
            table.rows.push_back({herd.name, rank.name, rank.cell == 0 ? "true" : "false", rank.success.value,
                                  rank.success.interval.low, rank.success.interval.high, rank.meanTime,
                                  static_cast<double>(rank.runs), count(Failure::split), count(Failure::stuck),
                                  count(Failure::outOfTime), herd.auc, herd.realism});
        }
    }
    return table;
}

std::string failuresOfWinner(const Optimisation& made) {
    Failures all;
    for (const TriedHerd& herd : made.herds)
        for (const auto& [cause, count] : made.isConfirmed() ? herd.ofWinner().failures : Failures())
            all[cause] += count;
    return failuresInWords(all);
}

/// The most that the winner was confirmed with, of any one fitted herd.
std::size_t plausibleHerdsOf(const Optimisation& made) {
    std::size_t most = 0;
    for (const TriedHerd& herd : made.herds) most = std::max(most, herd.confirmation.herds);
    return most;
}

std::optional<Chapter> optimiseChapter(const Evaluator& results, const FigureSettings& /*settings*/) {
    const auto made = results.fresh(optimiseStage());
    if (!made) return std::nullopt;
    const std::string searched =
        fmt::format("{} of strategy, settings and team were tried in {}.", counted(made->tried.size(), "combination"),
                    counted(made->runs, "simulated run"));
    const Ranking& confirmation = made->worstHerd().confirmation;
    const std::string others = confirmation.sentence();
    Chapter chapter{
        .title = "The best dogs",
        .facts = {{"In short", made->sentence()},
                  {"Settings", searchedSettingsInWords(made->best)},
                  {"Failures", failuresOfWinner(*made)},
                  {"The other teams",
                   others.empty() ? "" : fmt::format("With the {}: {}", made->worstHerd().name, others)},
                  {"AUC", std::ranges::all_of(made->herds, [](const TriedHerd& one) { return std::isnan(one.auc); })
                              ? ""
                              : "An AUC says how well a classifier tells a simulated herd from the real one: 0.5 is "
                                "chance, and 1 is never wrong."},
                  {"Search", searched}},
        .warnings = made->warnings,
        .summary = bareSummary(),
        .files = {textFile("scenario.toml", [made] { return scenarioFileText(made->best); }),
                  tableFile("strategies.csv", [made] { return strategiesTable(*made, made->tried.size()); }),
                  tableFile("herds.csv", [made] { return herdsTable(*made); })},
        .figures = optimiseFigures(*made),
        .reportTables = {herdsTable(*made), strategiesTable(*made, 12)},
        .methods = {searched +
                    " Each was ranked by the kind of herd that it did worst with. Each round dropped the worst, added "
                    "variations of the best, and ran all on the same seeds." +
                    (made->isConfirmed() ? " The winner was then judged on seeds that took no part in choosing it."
                                         : "")},
        .sources = sourcesOf(made->best),
        .restsOnData = false};
    chapter.summary["optimisation"] = {{"best", jsonOf(strategiesTable(*made, 1), {"confirmed"})[0]},
                                       {"runs", made->runs},
                                       {"candidates", made->tried.size()},
                                       {"cancelled", made->interrupted},
                                       {"plausible_herds", plausibleHerdsOf(*made)},
                                       {"confirmation", jsonOf(confirmation.table())},
                                       {"herds", jsonOf(herdsTable(*made), {"winner"})},
                                       {"sentence", made->sentence()}};
    chapter.studySummary = {{"optimisation", chapter.summary["optimisation"]}};
    return chapter;
}

std::vector<Scenario> otherHerdsAskedFor(const Study& study) {
    std::vector<Scenario> herds;
    for (const Request& request : study.requestsFor(Request::optimise))
        if (!request.name.empty()) herds.push_back(request.scenario);
    return herds;
}

Inputs inputsOfSearch(const Study& study) {
    Inputs inputs{{.settings = study.section("optimise."), .requests = study.requestsFor(Request::optimise)}};
    for (const Request& fit : study.requestsFor(Request::fit)) {
        inputs.study.requests.push_back(fit);
        inputs.stages.push_back(fitStage(fit.name));
    }
    return inputs;
}

AnyResult findBestDogs(const Work& work) {
    const auto runRound = [&](const SweepPlan& plan, const std::string& name) {
        Journal journal(plan, work.journalOf(plan.sweep(), folderOfRound(name)), Journal::Others::movedAside);
        return runSweep(plan, journal, {}, work.progress);
    };
    std::vector<Scenario> herds = otherHerdsAskedFor(work.study);
    for (const Request& fit : work.study.requestsFor(Request::fit))
        herds.push_back(work.of(fitStage(fit.name))->fitted.scenario);
    return shared(optimiseDogs(work.study.requestsFor(Request::optimise, "").at(0).scenario, herds,
                               readSettings<OptimiseSettings>(work.study.settings), runRound, work.progress,
                               [&](const Optimisation& soFar) { work.show(shared(soFar)); }));
}

} // namespace

Optimisation optimiseRequested(const Study& study, const RoundRunner& runRound, Progress& progress) {
    return optimiseDogs(study.requestsFor(Request::optimise, "").at(0).scenario, otherHerdsAskedFor(study),
                        readSettings<OptimiseSettings>(study.settings), runRound, progress);
}

const StageOf<Optimisation>& optimiseStage() {
    static const StageOf<Optimisation> stage = cached<Optimisation>({{.name = "optimise",
                                                                      .inputs = inputsOfSearch,
                                                                      .compute = findBestDogs,
                                                                      .folder = "optimise",
                                                                      .chapter = optimiseChapter}});
    return stage;
}

} // namespace drover
