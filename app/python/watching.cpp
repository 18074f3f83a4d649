#include "app/python/bindings.h"

#include <future>

namespace drover {
namespace {

std::atomic<int> runningCalls = 0;

} // namespace

bool isAnyRunning() {
    return runningCalls > 0;
}

void runWatched(const std::function<void(Progress&)>& work, const py::object& show) {
    Progress progress;
    std::future<void> task = std::async(std::launch::async, work, std::ref(progress));
    ++runningCalls;
    const auto hasEnded = [&task] {
        const py::gil_scoped_release released;
        return task.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
    };
    try {
        while (!hasEnded()) {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set();
            show(textOf(progress.activity()), progress.fraction());
        }
    } catch (...) {
        progress.cancel();
        while (!hasEnded()) {
        } // it may need the GIL to get there
        --runningCalls;
        throw;
    }
    --runningCalls;
    task.get();
}

} // namespace drover
