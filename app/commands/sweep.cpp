#include "analysis/stages/sweep_stage.h"
#include "analysis/sweep/sweep_checks.h"
#include "analysis/sweep/sweep_file.h"
#include "app/commands/command.h"
#include "app/commands/command_run.h"
#include "app/commands/slurm_options.h"
#include "core/base/safe_file.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {
namespace {

/// The sweep with what the call sets: its own keys as sweep.KEY, and its scenario's. Other keys go to `rest`.
Sweep sweepOf(const Call& call, Study& rest) {
    Sweep sweep = loadSweep(call.arguments[0]);
    Settings own;
    writeSettings(sweep.settings, own);
    std::vector<Assignment> others;
    for (Assignment assignment : call.assignments()) {
        if (assignment.key == "run.seed") assignment.key = "sweep.seed";
        if (assignment.key.starts_with("sweep."))
            assign(own, parametersOf<SweepSettings>(), assignment);
        else
            others.push_back(std::move(assignment));
    }
    rest.scenario = sweep.scenario;
    rest.assign(others);
    sweep.scenario = rest.scenario;
    sweep.settings = readSettings<SweepSettings>(own);
    return sweep;
}

Answer runSweepCommand(const Call& call) {
    const bool slurm = wantsSlurm(call);
    Study rest;
    const SweepPlan plan(sweepOf(call, rest));
    const Shard shard = shardOf(call);
    const auto estimateFor = [&](std::size_t runs) {
        return estimateText(runs,
                            call.watched([&](Progress& progress) { return estimateSeconds(plan, runs, progress); }));
    };
    const Warnings foreseen = call.watched([&](Progress& progress) { return checkSweep(plan, progress); });
    if (call.option("--dry-run")) {
        Json summary = bareSummary();
        summary["sweep"] = {{"runs", plan.runs()}, {"plausible_herds", plan.herds()}};
        return {.summary = withWarnings(summary, foreseen),
                .facts = {{"Would make", estimateFor(plan.runs())}},
                .wrote = false};
    }
    const std::filesystem::path folder = call.out;
    rest.ask(Request::of(plan.sweep()));
    CommandRun run(call, rest, {call.arguments[0]});
    const StageOf<SweepResults> stage = sweepStage(plan.sweep().name, shard);
    const Journal journal(plan, folder);
    const SweepResults before{plan, journal.read()};
    const bool whole = shard.count == 1;
    if (whole && !before.complete() && !folder.empty())
        call.host->remark(fmt::format("{} already done. To make: {}.", withCommas(before.done()),
                                      estimateFor(plan.runs() - before.done())));
    if (slurm) {
        call.host->submitAndWait(call, ArrayJob::of(journal, folder), folder);
        run.evaluator().put(stage, shared(SweepResults{plan, journal.read()}));
    }
    run.update(stage, true);

    // Only the shard that finds all runs done writes the tables, or a slower one could replace them with fewer rows.
    const auto results = run.evaluator().fresh(stage);
    const Chapter chapter =
        whole || results->complete() ? run.writeFiles(stage) : stage.chapter(run.evaluator(), {}).value();
    requireDone(*results, shard, slurm ? folder / "slurm" : "");
    if (!results->complete()) return {summaryOf(chapter), chapter.facts, rest, chapter.files};
    run.writeFigures(chapter);
    return run.finish(summaryOf(chapter), chapter.facts);
}

} // namespace

Command sweepCommand() {
    return {.name = "sweep",
            .summary = "Run a scenario many times with other settings and seeds. It resumes when started again.",
            .example = "drover sweep strategies --out strategies",
            .argument = "SWEEP",
            .argumentHelp = "A TOML file, or a name from `drover list sweeps`.",
            .fewestArguments = 1,
            .mostArguments = 1,
            .output = Output::folder,
            .options = slurmOptions(
                {{"--dry-run", "", "Only say how many runs there are, and how long they may take."},
                 {"--shard", "I/N",
                  "Make only every Nth run, from the Ith on. The shard that finishes last writes the tables."}}),
            .run = runSweepCommand};
}

} // namespace drover
