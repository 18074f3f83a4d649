#include "analysis/stages/optimise_stage.h"
#include "app/commands/command_run.h"
#include "app/commands/slurm_options.h"
#include "core/sim/scenario_file.h"

namespace drover {
namespace {

Answer runOptimise(const Call& call) {
    const bool slurm = wantsSlurm(call);
    Study study{.scenario = loadScenario(call.arguments[0])};
    study.assign(call.assignments());
    study.ask(Request::of(Request::optimise, study.scenario));
    CommandRun run(call, study, {call.arguments[0]});
    const auto submitRound = [&](const SweepPlan& plan, const std::string& name) {
        const std::filesystem::path folder = call.out / folderOfRound(name);
        const Journal journal(plan, folder, Journal::Others::movedAside);
        call.host->submitAndWait(call, ArrayJob::of(journal, folder), folder);
        SweepResults results{plan, journal.read()};
        requireDone(results, {}, folder / "slurm");
        return results;
    };
    if (slurm) {
        Progress progress;
        run.evaluator().put(optimiseStage(),
                            shared(optimiseDogs(study.scenario, readSettings<OptimiseSettings>(study.settings),
                                                submitRound, progress)));
    }
    return run.deliver(optimiseStage(), true);
}

} // namespace

Command optimiseCommand() {
    return {.name = "optimise",
            .summary = "Find the best strategy, its settings and the number of dogs. It resumes when started again.",
            .example = "drover optimise farm --out best",
            .argument = "SCENARIO",
            .argumentHelp = "A TOML file, or a name from `drover list scenarios`.",
            .fewestArguments = 1,
            .mostArguments = 1,
            .output = Output::folder,
            .options = slurmOptions(),
            .run = runOptimise};
}

} // namespace drover
