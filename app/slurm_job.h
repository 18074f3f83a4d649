#pragma once

#include "analysis/sweep/slurm.h"

namespace drover {

/// Submits the shards that lack a run as one job array, and waits for them and for any that were queued before.
/// `options` are the user's for sbatch; no shell sees them. Throws Error if Slurm does not take the job.
void submitAndWait(const SweepResults& soFar, const Journal& journal, const std::filesystem::path& out,
                   std::size_t shards, const std::vector<std::string>& options);

} // namespace drover
