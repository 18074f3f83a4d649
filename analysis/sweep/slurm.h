#pragma once

#include "analysis/sweep/sweep_runner.h"

namespace drover {

/// One word of a POSIX shell that stands for `text`, whatever is in it.
std::string shellQuoted(std::string_view text);

/// A job array's script, whose task I runs the shard I of `shards` into `folder`.
std::string slurmScript(const std::filesystem::path& program, const Journal& journal,
                        const std::filesystem::path& folder, std::size_t shards);

/// For sbatch's --array: the shards that still lack a run, such as "1-3,7". Empty if none does.
std::string missingShards(const SweepResults& results, std::size_t shards);

} // namespace drover
