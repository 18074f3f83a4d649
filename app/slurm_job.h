#pragma once

#include "analysis/sweep/slurm.h"
#include "app/command.h"

namespace drover {

/// --slurm, --shards and --sbatch, after a command's own options.
std::vector<Option> slurmOptions(std::vector<Option> own = {});
/// Throws UsageError if the call has the other two without --slurm.
bool wantsSlurm(const Call& call);

/// Submits the shards that lack a run and are not already queued, and returns when none is left in the queue.
/// No shell sees the options for sbatch. Throws Error if Slurm does not take the job.
void submitAndWait(const SweepResults& soFar, const Journal& journal, const std::filesystem::path& out,
                   const Call& call);

/// Throws Error if runs of the shard are missing, which names the folder of Slurm's `logs` unless that is empty.
void requireDone(const SweepResults& results, Shard shard, const std::filesystem::path& logs);

} // namespace drover
