#pragma once

#include "analysis/study/facts.h"
#include "analysis/study/summary.h"
#include "app/command.h"

#include <thread>

namespace drover {

/// Shows its progress as a bar on standard error while it lives, if that is a terminal.
class ConsoleProgress : public Progress {
public:
    ConsoleProgress();

private:
    std::jthread painter_;
};

/// The result of `work(progress)`, under such a bar.
template <class Work>
auto withProgress(const Work& work) {
    ConsoleProgress progress;
    return work(progress);
}

/// While it lives, the first Ctrl+C or request to terminate interrupts the work, which keeps what it has.
class InterruptOnSignal {
public:
    explicit InterruptOnSignal(Progress& progress);
    ~InterruptOnSignal();
    InterruptOnSignal(const InterruptOnSignal&) = delete;
    InterruptOnSignal& operator=(const InterruptOnSignal&) = delete;
};

/// Prints the summary's warnings to standard error, then the summary itself with --json, and else the facts and where
/// it `wrote`.
void report(const Call& call, const Json& summary, const std::vector<Fact>& facts, bool wrote = true);

} // namespace drover
