#include "analysis/sweep/slurm.h"

#include <fmt/format.h>

namespace drover {

std::string shellQuoted(std::string_view text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return word + '\'';
}

std::string slurmScript(const std::filesystem::path& program, const Journal& journal,
                        const std::filesystem::path& folder, std::size_t shards) {
    return fmt::format(R"(#!/bin/sh
exec {} sweep {} --out {} --shard "$SLURM_ARRAY_TASK_ID/{}" --threads "${{SLURM_CPUS_PER_TASK:-1}}" --figures none
)",
                       shellQuoted(program.string()), shellQuoted(absolute(journal.sweepFile()).string()),
                       shellQuoted(absolute(folder).string()), shards);
}

std::string missingShards(const SweepResults& results, std::size_t shards) {
    std::vector<bool> lacks(shards + 1);
    for (const std::size_t run : results.missingOf({})) lacks[run % shards] = true;
    std::string list;
    for (std::size_t first = 0, end = 0; first < shards; first = end + 1) {
        for (end = first; lacks[end];) ++end;
        if (end > first) list += fmt::format("{}{}-{}", list.empty() ? "" : ",", first + 1, end);
    }
    return list;
}

} // namespace drover
