#include "analysis/sweep/sweep_runner.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/sim/simulation.h"

#include <fmt/format.h>

namespace drover {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t mostCellsKept = 4096;

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Finds the scenario of a cell once for all its replicates, and keeps only the latest.
class CellScenarios {
public:
    explicit CellScenarios(const SweepPlan& plan) : plan_(plan) {}

    Scenario of(std::size_t cell, Progress& progress) {
        std::shared_ptr<Slot> slot;
        {
            const std::scoped_lock lock(mutex_);
            if (slots_.size() > mostCellsKept) slots_.erase(slots_.begin());
            slot = slots_.try_emplace(cell, std::make_shared<Slot>()).first->second;
        }
        const std::scoped_lock lock(slot->mutex);
        if (!slot->scenario) slot->scenario = plan_.scenarioOfCell(cell, progress);
        return *slot->scenario;
    }

private:
    struct Slot {
        std::mutex mutex;
        std::optional<Scenario> scenario;
    };

    const SweepPlan& plan_;
    std::mutex mutex_;
    std::map<std::size_t, std::shared_ptr<Slot>> slots_;
};

} // namespace

std::vector<bool> SweepResults::finishedReplicates() const {
    std::vector<bool> finished(plan.replicates(), true);
    for (const std::size_t run : missingOf({})) finished[run % plan.replicates()] = false;
    return finished;
}

std::vector<std::size_t> SweepResults::missingOf(Shard shard) const {
    std::vector<std::size_t> runs;
    for (std::size_t run = 0; run < rows.size(); ++run)
        if (!rows[run] && shard.has(run)) runs.push_back(run);
    return runs;
}

double estimateSeconds(const SweepPlan& plan, std::size_t runs, Progress& progress) {
    constexpr double longestPilot = 0.08;
    constexpr double measuringShare = 1.3;
    const std::size_t pilots = std::min({std::size_t{7}, plan.cells(), runs});
    Sweep lawless = plan.sweep();
    lawless.scenario.unset("law.intercept");
    lawless.scenario.unset("law.slope");
    const SweepPlan quick(lawless);
    std::vector<double> seconds(pilots);
    forEachTask(pilots, [&](std::size_t pilot) {
        try {
            const Scenario scenario = quick.scenarioOfCell((2 * pilot + 1) * plan.cells() / (2 * pilots), progress);
            const auto start = Clock::now();
            Simulation simulation(scenario);
            const std::int64_t most = scenario.mostSteps();
            for (; simulation.steps() < most && !simulation.goalReached() &&
                   (simulation.steps() == 0 || secondsSince(start) < longestPilot);
                 simulation.step())
                progress.check();
            seconds[pilot] = secondsSince(start) *
                             (simulation.goalReached()
                                  ? 1
                                  : static_cast<double>(most + 1) / static_cast<double>(simulation.steps() + 1));
        } catch (const Error&) {
            seconds[pilot] = 0; // a run that fails takes no time
        }
    });
    return pilots == 0 ? 0
                       : measuringShare * momentsOf(seconds).mean * static_cast<double>(runs) /
                             static_cast<double>(std::min(runs, threadCount()));
}

std::string estimateText(std::size_t runs, double seconds) {
    std::string time = fmt::format("{:.0f} s", std::ceil(seconds));
    if (seconds > 100)
        time = seconds > 6000 ? rounded(seconds / 3600, 2) + " h" : fmt::format("{:.0f} min", seconds / 60);
    return fmt::format("{}, about {} on {}", counted(runs, "run"), time, counted(threadCount(), "thread"));
}

SweepResults runSweep(const SweepPlan& plan, Journal& journal, Shard shard, Progress& progress,
                      const std::function<void(const SweepResults&)>& watch) {
    SweepResults results{plan, journal.read()};
    std::vector<std::size_t> waiting = results.missingOf(shard);
    // One replicate of every cell comes first, so that the cells can be compared all along.
    if (plan.cells() <= mostCellsKept || !plan.sweep().scenario.usesLaw())
        std::ranges::stable_sort(waiting, {}, [&](std::size_t run) { return run % plan.replicates(); });
    CellScenarios cells(plan);
    std::mutex mutex;
    std::size_t done = 0;
    auto nextLook = Clock::now() + std::chrono::seconds(1);
    progress.begin("Running " + counted(waiting.size(), "run"));
    try {
        forEachTask(waiting.size(), [&](std::size_t task) {
            const std::size_t run = waiting[task];
            RunRow row;
            try {
                progress.check();
                row = runAndMeasure(plan.scenarioOfRun(cells.of(run / plan.replicates(), progress), run),
                                    plan.sweep().settings.settle, progress);
            } catch (const Error& error) {
                row = {.outcome = {false}, .error = error.what()};
            }
            journal.add(run, row);
            const std::scoped_lock lock(mutex);
            results.rows[run] = std::move(row);
            progress.report(static_cast<double>(++done) / static_cast<double>(waiting.size()));
            if (const auto now = Clock::now(); watch && now > nextLook) {
                watch(results);
                nextLook = now + std::max<Clock::duration>(std::chrono::seconds(1), 30 * (Clock::now() - now));
            }
        });
    } catch (const Cancelled&) {
        if (!progress.takeInterruption()) throw;
    }
    results.rows = journal.read();
    return results;
}

} // namespace drover
