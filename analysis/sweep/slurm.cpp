#include "analysis/sweep/slurm.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

ArrayJob ArrayJob::of(const Journal& journal, const std::filesystem::path& folder) {
    return {.words = {"sweep", absolute(journal.sweepFile()).string(), "--out", absolute(folder).string()},
            .items = journal.runs(),
            .missing = [&journal] {
                const RunRows rows = journal.read();
                std::vector<std::size_t> runs;
                for (std::size_t run = 0; run < rows.size(); ++run)
                    if (!rows[run]) runs.push_back(run);
                return runs;
            }};
}

std::string slurmScript(const std::filesystem::path& program, const ArrayJob& job, std::size_t shards) {
    std::string command = shellQuoted(program.string());
    for (const std::string& word : job.words) command += ' ' + shellQuoted(word);
    return fmt::format(R"(#!/bin/sh
exec {} --shard "$SLURM_ARRAY_TASK_ID/{}" --threads "${{SLURM_CPUS_PER_TASK:-1}}" --figures none
)",
                       command, shards);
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

std::string missingShards(std::span<const std::size_t> items, std::size_t shards, const std::set<std::size_t>& queued) {
    std::vector<bool> lacks(shards + 1);
    for (const std::size_t item : items) lacks[item % shards] = !queued.contains(item % shards + 1);
    std::string list;
    for (std::size_t first = 0, end = 0; first < shards; first = end + 1) {
        for (end = first; lacks[end];) ++end;
        if (end > first) list += fmt::format("{}{}-{}", list.empty() ? "" : ",", first + 1, end);
    }
    return list;
}

} // namespace drover
