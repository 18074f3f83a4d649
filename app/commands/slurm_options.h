#pragma once

#include "app/commands/command.h"

namespace drover {

/// --slurm, --shards and --sbatch, after a command's own options.
std::vector<Option> slurmOptions(std::vector<Option> own = {});
/// That of --shard, or else the whole. Throws UsageError.
Shard shardOf(const Call& call);
/// Throws UsageError if the call has the other two without --slurm, or --shard with it.
bool wantsSlurm(const Call& call);

/// Throws Error if runs of the shard are missing, which names the folder of Slurm's `logs` unless that is empty.
void requireDone(const SweepResults& results, Shard shard, const std::filesystem::path& logs);

} // namespace drover
