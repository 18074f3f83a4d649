#include "analysis/stages/optimise_stage.h"

#include "analysis/figures/optimise_figures.h"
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
                 "round", "confirmed", "settings"}};
    for (const TriedDogs& one : std::span(made.tried).first(std::min(mostRows, made.tried.size()))) {
        const Rank& rank = one.rank;
        table.rows.push_back({one.strategy, static_cast<double>(one.dogs), rank.success.value,
                              rank.success.interval.low, rank.success.interval.high, rank.arrived, rank.meanTime,
                              rank.score, static_cast<double>(rank.runs), static_cast<double>(one.round),
                              made.isConfirmed() && one.round == made.rounds ? "true" : "false", one.settings});
    }
    return table;
}

std::optional<Chapter> optimiseChapter(const Evaluator& results, const FigureSettings& /*settings*/) {
    const auto made = results.fresh(optimiseStage());
    if (!made) return std::nullopt;
    const std::string searched =
        fmt::format("{} of strategy, settings and team were tried in {}.", counted(made->tried.size(), "combination"),
                    counted(made->runs, "simulated run"));
    Chapter chapter{
        .title = "The best dogs",
        .facts = {{"In short", made->sentence()},
                  {"On fresh seeds", made->confirmation.sentence()},
                  {"Search", searched}},
        .warnings = made->warnings,
        .summary = bareSummary(),
        .files = {textFile("scenario.toml", [made] { return scenarioFileText(made->best); }),
                  tableFile("strategies.csv", [made] { return strategiesTable(*made, made->tried.size()); })},
        .figures = optimiseFigures(*made),
        .reportTables = {strategiesTable(*made, 12)},
        .methods = {searched +
                    " Each round dropped the worst, added variations of the best, and ran all on the same seeds." +
                    (made->isConfirmed() ? " The winner was then judged on seeds that took no part in choosing it."
                                         : "")},
        .sources = sourcesOf(made->best),
        .restsOnData = false};
    chapter.summary["optimisation"] = {{"best", jsonOf(strategiesTable(*made, 1), {"confirmed"})[0]},
                                       {"runs", made->runs},
                                       {"candidates", made->tried.size()},
                                       {"cancelled", made->interrupted},
                                       {"plausible_herds", made->confirmation.herds},
                                       {"confirmation", jsonOf(made->confirmation.table())},
                                       {"sentence", made->sentence()}};
    chapter.studySummary = {{"optimisation", chapter.summary["optimisation"]}};
    return chapter;
}

AnyResult findBestDogs(const Work& work) {
    const auto runRound = [&](const SweepPlan& plan, const std::string& name) {
        Journal journal(plan, work.journalOf(plan.sweep(), folderOfRound(name)), Journal::Others::movedAside);
        return runSweep(plan, journal, {}, work.progress);
    };
    return shared(optimiseDogs(work.study.requests.at(0).scenario, readSettings<OptimiseSettings>(work.study.settings),
                               runRound, work.progress, [&](const Optimisation& soFar) { work.show(shared(soFar)); }));
}

} // namespace

const StageOf<Optimisation>& optimiseStage() {
    static const StageOf<Optimisation> stage =
        cached<Optimisation>({{.name = "optimise",
                               .inputs =
                                   [](const Study& study) {
                                       return Inputs{{.settings = study.section("optimise."),
                                                      .requests = study.requestsFor(Request::optimise)}};
                                   },
                               .compute = findBestDogs,
                               .folder = "optimise",
                               .chapter = optimiseChapter}});
    return stage;
}

} // namespace drover
