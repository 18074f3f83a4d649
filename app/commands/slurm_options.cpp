#include "app/commands/slurm_options.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

std::vector<Option> slurmOptions(std::vector<Option> own) {
    for (Option option : std::initializer_list<Option>{
             {"--slurm", "", "Submit the runs that are missing as a job array, wait for it, and merge the shards."},
             {"--shards", "N", "How many tasks that array has; 16 if not given."},
             {"--sbatch", "OPTIONS", "Passed on to sbatch, as in --sbatch=\"--time=2:00:00 -c 8\". Repeatable."}}) {
        option.needsTerminal = true;
        own.push_back(std::move(option));
    }
    return own;
}

bool wantsSlurm(const Call& call) {
    if (!call.option("--slurm") && (call.option("--sbatch") || call.option("--shards")))
        throw UsageError("--sbatch and --shards need --slurm.");
    return call.option("--slurm").has_value();
}

void requireDone(const SweepResults& results, Shard shard, const std::filesystem::path& logs) {
    if (const std::size_t left = results.missingOf(shard).size(); left > 0)
        throw Error(fmt::format("{} not done{}. The same command goes on from here.",
                                counted(left, "run") + (left == 1 ? " is" : " are"),
                                logs.empty() ? "" : "; the jobs' logs are in " + logs.string()));
}

} // namespace drover
