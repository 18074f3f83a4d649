#pragma once

#include "analysis/sweep/run_row.h"
#include "analysis/sweep/sweep.h"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <mutex>

namespace drover {

/// By run; none for one that has not been made.
using RunRows = std::vector<std::optional<RunRow>>;

/// Tells a sweep from any that could give other results.
std::string fingerprintOf(const Sweep& sweep);

/// The runs that a folder holds of one sweep. Each process appends checksummed lines to a file of its own, so neither a
/// kill nor a shared disk can spoil a finished run.
class Journal {
public:
    /// What becomes of the runs of another sweep that the folder holds.
    enum class Others : std::uint8_t { refused, movedAside };

    /// Claims the folder. Throws UsageError if other runs are refused. The runs are only kept in memory if no
    /// folder is given, or if they rest on a script, which may be another when the sweep is started again.
    Journal(const SweepPlan& plan, const std::filesystem::path& folder, Others others = Others::refused);

    /// The sweep, as a file in the folder that needs no other.
    const std::filesystem::path& sweepFile() const { return sweepFile_; }
    std::size_t runs() const { return runs_; }
    RunRows read() const;
    /// For any thread. Throws Error if it cannot be written.
    void add(std::size_t run, const RunRow& row);

private:
    std::filesystem::path folder_;
    std::filesystem::path sweepFile_;
    std::string fingerprint_;
    std::size_t runs_;
    std::mutex mutex_;
    std::filesystem::path logFile_;
    std::ofstream log_;
    std::optional<RunRows> inMemory_;
    std::chrono::steady_clock::time_point synced_;
};

} // namespace drover
