#include "app/python/bindings.h"

#include <future>
#include <thread>

namespace drover {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> runningCalls = 0;
std::atomic<bool> pythonIsEnding = false;
std::map<unsigned long, Clock::time_point> inUserCodeSince; ///< by thread; the GIL guards it

/// Only those that have been at it for long, as the others may serve another call.
void interruptStuckRules() {
    for (const auto& [thread, since] : inUserCodeSince)
        if (Clock::now() - since > std::chrono::seconds(1)) PyThreadState_SetAsyncExc(thread, PyExc_KeyboardInterrupt);
}

} // namespace

bool isAnyRunning() {
    return runningCalls > 0;
}

InUserCode::InUserCode() {
    inUserCodeSince[PyThread_get_thread_ident()] = Clock::now();
}

InUserCode::~InUserCode() {
    inUserCodeSince.erase(PyThread_get_thread_ident());
}

void endAllCalls() {
    const py::gil_scoped_release released;
    pythonIsEnding = true;
    while (isAnyRunning()) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    pythonIsEnding = false;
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
            if (pythonIsEnding) PyErr_SetNone(PyExc_SystemExit);
            if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) throw py::error_already_set();
            show(textOf(progress.activity()), progress.fraction());
        }
    } catch (...) {
        progress.cancel();
        while (!hasEnded()) interruptStuckRules();
        --runningCalls;
        throw;
    }
    --runningCalls;
    task.get();
}

} // namespace drover
