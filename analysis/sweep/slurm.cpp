#include "analysis/sweep/slurm.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

std::string slurmScript(const std::filesystem::path& program, const Journal& journal,
                        const std::filesystem::path& folder, std::size_t shards) {
    return fmt::format(R"(#!/bin/sh
exec {} sweep {} --out {} --shard "$SLURM_ARRAY_TASK_ID/{}" --threads "${{SLURM_CPUS_PER_TASK:-1}}" --figures none
)",
                       shellQuoted(program.string()), shellQuoted(absolute(journal.sweepFile()).string()),
                       shellQuoted(absolute(folder).string()), shards);
}

std::string takeThrottle(std::vector<std::string>& options) {
    std::string throttle;
    std::vector<std::string> kept;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (!options[i].starts_with("--array") && !options[i].starts_with("-a")) {
            kept.push_back(options[i]);
            continue;
        }
        if ((options[i] == "--array" || options[i] == "-a") && i + 1 < options.size()) ++i;
        if (const std::size_t mark = options[i].find('%'); mark != std::string::npos)
            throttle = options[i].substr(mark);
    }
    options = std::move(kept);
    return throttle;
}

std::string missingShards(const SweepResults& results, std::size_t shards, const std::set<std::size_t>& queued) {
    std::vector<bool> lacks(shards + 1);
    for (const std::size_t run : results.missingOf({})) lacks[run % shards] = !queued.contains(run % shards + 1);
    std::string list;
    for (std::size_t first = 0, end = 0; first < shards; first = end + 1) {
        for (end = first; lacks[end];) ++end;
        if (end > first) list += fmt::format("{}{}-{}", list.empty() ? "" : ",", first + 1, end);
    }
    return list;
}

} // namespace drover
