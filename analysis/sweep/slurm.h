#pragma once

#include "analysis/sweep/sweep_runner.h"

#include <set>

namespace drover {

/// A job array's script, whose task I runs the shard I of `shards` into `folder`.
std::string slurmScript(const std::filesystem::path& program, const Journal& journal,
                        const std::filesystem::path& folder, std::size_t shards);

/// For sbatch's --array: the shards that lack a run and are not `queued`, such as "1-3,7". Empty if there are none.
std::string missingShards(const SweepResults& results, std::size_t shards, const std::set<std::size_t>& queued = {});

/// Takes any --array or -a out of a user's options for sbatch, and returns its limit on tasks at once, such as "%4".
std::string takeThrottle(std::vector<std::string>& options);

} // namespace drover
