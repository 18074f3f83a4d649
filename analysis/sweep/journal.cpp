#include "analysis/sweep/journal.h"

#include "analysis/measure/group_measures.h"
#include "analysis/recording/version.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/platform.h"
#include "core/base/safe_file.h"
#include "core/base/text_file.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <random>

namespace drover {
namespace {

using Entry = nlohmann::json;
constexpr std::size_t entriesOfARun = 11;

std::string hashOf(std::string_view text) {
    Hash hash;
    hash.add<char>(text);
    return hash.hex();
}

RunRow rowOf(const Entry& entry) {
    const auto number = [](const Entry& value) { return value.is_null() ? missing : value.get<double>(); };
    return {{entry[1].is_null() ? std::nullopt : std::optional(entry[1].get<bool>()), entry[2], entry[3], entry[10]},
            valuesOf(entry[4], number),
            number(entry[5]),
            entry[6],
            entry[7],
            number(entry[8]),
            number(entry[9])};
}

} // namespace

std::string fingerprintOf(const Sweep& sweep) {
    return hashOf(programVersion() + sweepBody(sweep, {}) + toTomlLines(sweep.scenario.complete()));
}

Journal::Journal(const SweepPlan& plan, const std::filesystem::path& folder, Others others)
    : folder_(folder / "journal"), sweepFile_(folder_ / "sweep.toml"), fingerprint_(fingerprintOf(plan.sweep())),
      runs_(plan.runs()) {
    if (folder.empty() || plan.sweep().runsUserCode() || hasUserMeasures()) {
        inMemory_.emplace(runs_);
        return;
    }
    const std::string title = fmt::format("# The sweep {}, of Drover {}.\n", fingerprint_, programVersion());
    // The runs of an earlier version are not mixed with this one's, and not lost.
    if (std::error_code absent;
        exists(sweepFile_, absent) && !readText(sweepFile_, 1U << 26U).starts_with(title) &&
        (others == Others::movedAside || fingerprintOf(loadSweep(sweepFile_.string())) == fingerprint_)) {
        const std::filesystem::path aside = folder / ("journal.kept-" + hashOf(readText(sweepFile_, 1U << 26U)));
        // The same runs may have been moved there before.
        create_directories(aside, absent);
        for (const auto& file : std::filesystem::directory_iterator(folder_))
            rename(file.path(), aside / file.path().filename(), absent);
    }
    if (std::error_code absent; !exists(sweepFile_, absent))
        writeFile(sweepFile_, title + toToml(plan.sweep()));
    else if (!readText(sweepFile_, 1U << 26U).starts_with(title))
        throw UsageError(fmt::format(
            "{} holds the runs of another sweep; {} says which. Choose another --out, or delete that folder.",
            folder.string(), sweepFile_.string()));
}

RunRows Journal::read() const {
    if (inMemory_) return *inMemory_;
    RunRows rows(runs_);
    for (const auto& file : std::filesystem::directory_iterator(folder_)) {
        std::ifstream stream(file.path());
        for (std::string line; file.path().extension() == ".log" && std::getline(stream, line);) {
            const std::string body = line.substr(std::min(line.size(), line.find(' ') + 1));
            if (!line.starts_with(hashOf(fingerprint_ + body))) continue;
            if (const Entry entry = Entry::parse(body); entry[0] < runs_ && entry.size() == entriesOfARun)
                rows[entry[0].get<std::size_t>()] = rowOf(entry);
        }
    }
    return rows;
}

void Journal::add(std::size_t run, const RunRow& row) {
    if (inMemory_) {
        (*inMemory_)[run] = row;
        return;
    }
    const Outcome& outcome = row.outcome;
    const std::string body = Entry{run,
                                   outcome.success ? Entry(*outcome.success) : Entry(),
                                   outcome.steps,
                                   outcome.time,
                                   row.measures,
                                   row.splits,
                                   row.stateHash,
                                   row.error,
                                   row.arrived,
                                   row.score,
                                   outcome.failure}
                                 .dump(-1, ' ', false, Entry::error_handler_t::replace);
    const std::string line = fmt::format("{} {}\n", hashOf(fingerprint_ + body), body);
    const std::scoped_lock lock(mutex_);
    if (!log_.is_open()) {
        logFile_ = folder_ / fmt::format("{:08x}{:08x}.log", std::random_device()(), std::random_device()());
        log_.open(logFile_, std::ios::binary | std::ios::app);
    }
    const auto refusal = [this](std::error_code problem) {
        return Error(fmt::format("{}: cannot write there: {}.", folder_.string(), problem.message()));
    };
    if (!(log_ << line << std::flush)) throw refusal({errno, std::generic_category()});
    if (const auto now = std::chrono::steady_clock::now(); now - synced_ > std::chrono::seconds(2)) {
        if (const std::error_code problem = syncToDisk(logFile_)) throw refusal(problem);
        synced_ = now;
    }
}

} // namespace drover
