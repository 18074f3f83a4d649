#include "analysis/stages/sweep_stage.h"

#include "analysis/figures/sweep_figures.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/result_folder.h"
#include "analysis/study/serialization.h"
#include "analysis/sweep/ranking.h"
#include "analysis/sweep/sweep_checks.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

#include <numeric>

namespace drover {

namespace {

std::vector<Fact> sweepFacts(const SweepResults& results) {
    std::vector<std::size_t> all(results.rows.size());
    std::iota(all.begin(), all.end(), 0);
    const Bounded success = summariseRuns(results, all, "success");
    return {{"Runs", fmt::format("{} of {}", withCommas(results.done()), withCommas(all.size()))},
            {"Success", std::isnan(success.value) ? "" : rounded(100 * success.value) + " % of the runs"},
            {"Failures", failuresInWords(failuresAmong(results, all))},
            {"Ranking", rankingSentence(results)}};
}

std::string sweepMethod(const SweepResults& swept) {
    const Sweep& sweep = swept.plan.sweep();
    const auto run = sweep.scenario.read<RunSettings>();
    std::vector<std::string> axes;
    axes.reserve(sweep.axes.size());
    for (const SweepAxis& axis : sweep.axes) axes.push_back(fmt::format("{} ({})", axis.key, valuesText(axis)));
    return fmt::format(
        "The scenario {} was run {} times, {} of {}, with {} that shared their seeds across settings. Success has "
        "Wilson's interval, and a run that had not reached the goal in {} counted as unfinished.",
        sweep.scenario.name, withCommas(swept.done()),
        std::array{"on a grid", "on a Latin hypercube", "on a list"}[static_cast<std::size_t>(sweep.settings.design)],
        joined(axes),
        counted(swept.plan.replicates(), "replicate") +
            (swept.plan.herds() > 0 ? " over " + counted(swept.plan.herds(), "plausible herd") : ""),
        counted(static_cast<std::size_t>(run.steps), "step") +
            (run.duration ? fmt::format(" or {} {}", *run.duration, run.timeUnit) : ""));
}

std::vector<std::string> sweepSources(const Sweep& sweep) {
    std::vector<std::string> sources;
    for (const Scenario& one : sweep.withEachRule()) std::ranges::copy(sourcesOf(one), std::back_inserter(sources));
    return sources;
}

Chapter sweepChapter(const std::shared_ptr<const SweepResults>& swept, const std::string& folder) {
    Table ranking = Ranking::of(*swept).table();
    Chapter chapter{.title = "The sweep " + swept->plan.sweep().name,
                    .facts = sweepFacts(*swept),
                    .warnings = keysNotShared(swept->plan),
                    .summary = bareSummary(),
                    .files = {tableFile("runs.csv", [swept] { return runsTable(*swept); }),
                              tableFile("cells.csv", [swept] { return cellsTable(*swept); }),
                              tableFile("ranking.csv", [ranking] { return ranking; })},
                    .figures = sweepFigures(*swept),
                    .figurePrefix = folder + '_',
                    .reportTables = {ranking, cellsTable(*swept)},
                    .methods = {sweepMethod(*swept)},
                    .sources = sweepSources(swept->plan.sweep()),
                    .restsOnData = false};
    const auto fails = [](const std::optional<RunRow>& row) { return row && !row->error.empty(); };
    const auto failed = static_cast<std::size_t>(std::ranges::count_if(swept->rows, fails));
    if (failed > 0)
        chapter.warnings.push_back(
            {"runs_failed", fmt::format("{} failed, and count in no figure. The first: {}", counted(failed, "run"),
                                        (*std::ranges::find_if(swept->rows, fails))->error)});
    if (!swept->complete())
        chapter.warnings.push_back(
            {"sweep_unfinished",
             fmt::format("Only {} of {} are done.", withCommas(swept->done()), counted(swept->rows.size(), "run"))});
    chapter.summary["sweep"] = {{"runs", swept->rows.size()},
                                {"done", swept->done()},
                                {"failed", failed},
                                {"complete", swept->complete()},
                                {"cells", swept->plan.cells()},
                                {"replicates", swept->plan.replicates()},
                                {"plausible_herds", swept->plan.herds()},
                                {"ranking", jsonOf(ranking)},
                                {"sentence", rankingSentence(*swept)}};
    chapter.studySummary = {{"sweeps", Json::array({chapter.summary["sweep"]})}};
    return chapter;
}

AnyResult makeRuns(const Work& work, Shard shard) {
    const SweepPlan plan(work.study.requests.at(0).sweep());
    Journal journal(plan, work.journalOf(plan.sweep()));
    return shared(runSweep(plan, journal, shard, work.progress, [&](const SweepResults& soFar) {
        if (work.space.watch) work.show(shared(soFar));
        if (work.space.out == nullptr || shard.count > 1) return;
        work.space.out->write(work.folder() / "runs.csv", toCsv(runsTable(soFar)));
        work.space.out->remember();
    }));
}

AnyResult restoreRuns(const std::string& bytes, const Work& work) {
    SweepResults swept{SweepPlan(work.study.requests.at(0).sweep()), decoded<RunRows>(bytes)};
    if (work.space.out == nullptr) return shared(std::move(swept));
    Journal journal(swept.plan, work.journalOf(swept.plan.sweep()));
    const RunRows there = journal.read();
    for (std::size_t run = 0; run < there.size(); ++run)
        if (!there[run] && swept.rows[run]) journal.add(run, *swept.rows[run]);
    return swept.complete() ? shared(std::move(swept)) : makeRuns(work, {});
}

} // namespace

StageOf<SweepResults> sweepStage(const std::string& name, Shard shard) {
    const std::string folder = "sweep-" + fileNameOf(name);
    return {
        {.name = "sweep " + name,
         .inputs =
             [name](const Study& study) { return Inputs{{.requests = study.requestsFor(Request::sweeping, name)}}; },
         .compute = [shard](const Work& work) { return makeRuns(work, shard); },
         .folder = folder,
         .chapter = [name, folder](const Evaluator& results, const FigureSettings&) -> std::optional<Chapter> {
             const auto swept = results.fresh(sweepStage(name));
             return swept ? std::optional(sweepChapter(swept, folder)) : std::nullopt;
         },
         .encode =
             [](const AnyResult& result) {
                 return encoded(std::static_pointer_cast<const SweepResults>(result)->rows);
             },
         .decode = restoreRuns}};
}

} // namespace drover
