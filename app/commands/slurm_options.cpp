#include "app/commands/slurm_options.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

std::size_t countIn(std::string_view text, const std::string& name, double least) {
    return static_cast<std::size_t>(std::get<std::int64_t>(
        checked({.key = name, .range = {least, 1e6}, .kind = Kind::integer}, std::string(text))));
}

} // namespace

Shard shardOf(const Call& call) {
    const std::string text = call.option("--shard").value_or("1/1");
    const std::vector<std::string_view> parts = split(text, '/');
    if (parts.size() != 2) throw UsageError("--shard has " + inQuotes(text) + ", but needs I/N, such as 3/8.");
    const Shard shard{countIn(parts[0], "The I of --shard", 0), countIn(parts[1], "The N of --shard", 1)};
    if (shard.index > shard.count) throw UsageError("--shard has " + inQuotes(text) + ", but I must be from 1 to N.");
    return shard;
}

std::vector<Option> slurmOptions(std::vector<Option> own) {
    for (Option option : std::initializer_list<Option>{
             {"--slurm", "", "Submit the work that is missing as a job array, wait for it, and merge the shards."},
             {"--shards", "N", "How many tasks that array has; 16 if not given, or one for each flight."},
             {"--sbatch", "OPTIONS", "Passed on to sbatch, as in --sbatch=\"--time=2:00:00 -c 8\". Repeatable."}}) {
        option.needsTerminal = true;
        own.push_back(std::move(option));
    }
    return own;
}

bool wantsSlurm(const Call& call) {
    if (!call.option("--slurm") && (call.option("--sbatch") || call.option("--shards")))
        throw UsageError("--sbatch and --shards need --slurm.");
    if (call.option("--slurm") && call.option("--shard")) throw UsageError("Give --slurm or --shard, not both.");
    return call.option("--slurm").has_value();
}

void requireDone(const SweepResults& results, Shard shard, const std::filesystem::path& logs) {
    if (const std::size_t left = results.missingOf(shard).size(); left > 0)
        throw Error(fmt::format("{} not done{}. The same command goes on from here.",
                                counted(left, "run") + (left == 1 ? " is" : " are"),
                                logs.empty() ? "" : "; the jobs' logs are in " + logs.string()));
}

} // namespace drover
