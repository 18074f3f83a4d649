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
    for (const std::string& other : std::span(call.arguments).subspan(1))
        study.ask(
            Request::of(Request::optimise, loadScenario(other), "herd " + std::to_string(study.requests.size() + 1)));
    CommandRun run(call, study, {call.arguments.begin(), call.arguments.end()});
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
        run.evaluator().put(optimiseStage(), shared(optimiseRequested(study, submitRound, progress)));
    }
    return run.deliver(optimiseStage(), true);
}

} // namespace

Command optimiseCommand() {
    return {.name = "optimise",
            .summary = "Find the best strategy, its settings and the number of dogs. It resumes when started again.",
            .example = "drover optimise farm --out best",
            .argument = "SCENARIO",
            .argumentHelp = "A TOML file, or a name from `drover list scenarios`. Any more only add their herds, which "
                            "the dogs must manage too.",
            .fewestArguments = 1,
            .mostArguments = 20,
            .output = Output::folder,
            .options = slurmOptions(),
            .run = runOptimise};
}

} // namespace drover
