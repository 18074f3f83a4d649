#include "app/console.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <iostream>

namespace drover {
namespace {

constexpr std::size_t labelWidth = 19;
constexpr std::size_t textWidth = 80;
constexpr std::string_view clearLine = "\r\x1B[K";

std::atomic<Progress*> interruptible = nullptr;

void interruptWork(int signal) {
    std::signal(signal, SIG_DFL);
    if (Progress* progress = interruptible)
        progress->interrupt(); // NOLINT(bugprone-signal-handler): it only sets atomics
}

void printFact(const Fact& fact) {
    std::string_view label = fact.label;
    for (std::string_view rest = fact.text; !rest.empty(); label = {}) {
        const std::size_t end =
            rest.size() <= textWidth ? rest.size() : std::min(rest.rfind(' ', textWidth), rest.size());
        std::cout << fmt::format("{:<{}}{}\n", label, labelWidth, rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
}

} // namespace

ConsoleProgress::ConsoleProgress() {
    if (isatty(STDERR_FILENO) == 0) return;
    painter_ = std::jthread([this](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any wake;
        while (!wake.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); }))
            std::cerr << fmt::format("{}[{:<20}] {:.50}", clearLine,
                                     std::string(static_cast<std::size_t>(20 * fraction()), '#'), activity());
        std::cerr << clearLine;
    });
}

void report(const Call& call, const Json& summary, const std::vector<Fact>& facts, bool wrote) {
    for (const Json& warning : summary.at("warnings")) std::cerr << "warning: " << warning.get<std::string>() << '\n';
    if (call.json)
        std::cout << toText(summary);
    else
        for (const Fact& fact : facts) printFact(fact);
    if (!call.json && wrote) printFact({"Wrote", call.out});
}

InterruptOnSignal::InterruptOnSignal(Progress& progress) {
    interruptible = &progress;
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, interruptWork);
}

InterruptOnSignal::~InterruptOnSignal() {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
    interruptible = nullptr;
}

} // namespace drover
