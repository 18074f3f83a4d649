#pragma once

#include "analysis/sweep/journal.h"

#include <functional>
#include <set>

namespace drover {

/// Work that a job array can share out: the runs of a sweep, or the flights of a study.
struct ArrayJob {
    std::vector<std::string> words; ///< of the command that does a part of it, given --shard
    std::size_t items = 0;
    std::size_t usualShards = 16;
    std::function<std::vector<std::size_t>()> missing; ///< the items that are not done by now

    /// The journal must outlive it.
    static ArrayJob of(const Journal& journal, const std::filesystem::path& folder);
};

/// A job array's script, whose task I does the shard I of `shards`.
std::string slurmScript(const std::filesystem::path& program, const ArrayJob& job, std::size_t shards);

/// For sbatch's --array: the shards that hold one of the `items` and are not `queued`, such as "1-3,7". Empty if there
/// are none.
std::string missingShards(std::span<const std::size_t> items, std::size_t shards,
                          const std::set<std::size_t>& queued = {});

/// Takes any --array or -a out of a user's options for sbatch, and returns its limit on tasks at once, such as "%4".
std::string takeThrottle(std::vector<std::string>& options);

} // namespace drover
