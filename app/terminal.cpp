#include "app/terminal.h"

#include "core/base/platform.h"
#include "core/base/text.h"
#include "core/base/time_left.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/paper_figures.h"
#include "ui/figures/report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <condition_variable>
#include <csignal>
#include <iostream>
#include <thread>

namespace drover {
namespace {

constexpr std::size_t labelWidth = 19;
constexpr std::size_t textWidth = 80;
constexpr std::string_view clearLine = "\r\x1B[K";

std::atomic<Progress*> interruptible = nullptr;

void interruptWork(int signal) {
    std::signal(signal, endBySignal);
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

void paintBar(const std::stop_token& stop, const Progress& progress) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any wake;
    TimeLeft timeLeft;
    while (!wake.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); }))
        std::cerr << fmt::format("{}[{:<20}] {:.56}", clearLine,
                                 std::string(static_cast<std::size_t>(20 * progress.fraction()), '#'),
                                 timeLeft.activityOf(progress));
    std::cerr << clearLine;
}

class InterruptOnSignal {
public:
    explicit InterruptOnSignal(Progress& progress) {
        interruptible = &progress;
        for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, interruptWork);
    }
    ~InterruptOnSignal() {
        for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, endBySignal);
        interruptible = nullptr;
    }
    InterruptOnSignal(const InterruptOnSignal&) = delete;
    InterruptOnSignal& operator=(const InterruptOnSignal&) = delete;
};

} // namespace

void Terminal::watch(const std::function<void(Progress&)>& work, bool keepsPart) {
    Progress progress;
    std::jthread painter;
    if (errorsGoToATerminal()) painter = std::jthread(paintBar, std::cref(progress));
    std::optional<InterruptOnSignal> interruption;
    if (keepsPart) interruption.emplace(progress);
    work(progress);
}

void Terminal::remark(const std::string& text) {
    std::cerr << text << '\n';
}

void Terminal::warn(const Warning& warning) {
    remark("warning: " + warning.text);
}

void Terminal::drawFigures(const Call& call, const Chapter& chapter, const Study& study, ResultFolder& out) {
    if (chapter.figures.empty() || call.formats().empty()) return;
    withoutDisplay([&] { exportFigures(chapter.figures, out, chapter.folder, call.formats(), study.settings); });
}

Json Terminal::finishStudy(const Call& call, const Results& results, const std::string& title, const Warnings& warnings,
                           ResultFolder& out) {
    Json summary;
    withoutDisplay([&] { summary = writeReport(results, title, warnings, out, call.formats()); });
    return summary;
}

void Terminal::drawBundle(const Results& results, const std::filesystem::path& folder) {
    withoutDisplay([&] {
        for (const Warning& warning : addFiguresToBundle(results, folder)) warn(warning);
    });
}

void printAnswer(const Call& call, const Answer& answer) {
    if (answer.summary.contains("warnings"))
        for (const Json& warning : answer.summary["warnings"]) call.host->warn({.text = warning.get<std::string>()});
    if (call.json) {
        std::cout << toText(answer.summary);
        return;
    }
    std::cout << answer.text;
    for (const Fact& fact : answer.facts) {
        printFact(fact);
        for (const std::string& line : alignedRows(fact.table))
            std::cout << std::string(labelWidth + 2, ' ') << line << '\n';
    }
    if (answer.wrote) printFact({"Wrote", call.out});
}

} // namespace drover
