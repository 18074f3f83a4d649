#include "analysis/study/reading_settings.h"
#include "analysis/study/site_files.h"
#include "analysis/study/study_file.h"
#include "app/command_line.h"
#include "core/sim/scenario_checks.h"
#include "core/sim/scenario_file.h"
#include "ui/window/main_window.h"

#include <QApplication>

namespace drover {
namespace {

bool hasDisplay() {
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
}

Answer openWorkbench(const Call& call) {
    Files data(call.arguments.begin(), call.arguments.end());
    std::filesystem::path saved;
    if (data.size() == 1 && isStudyFile(data[0])) saved = std::exchange(data, {})[0];
    Study study{.scenario = loadScenario(Document::firstScenario)};
    study.assign(takeSiteFiles(data));
    std::vector<Assignment> reading;
    for (const Assignment& one : call.assignments()) {
        if (isReadingKey(one.key) && !data.empty())
            reading.push_back(one);
        else
            study.assign({one});
    }
    readingSettingsAmong(reading); // a wrong one is refused before the window opens
    checkScenario(study.scenario);
    if (!hasDisplay())
        throw UsageError(
            "there is no display for the window. The commands need none: try `drover demo`, or `drover --help`.");
    std::string name = "drover";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    QApplication::setOrganizationName("drover");
    QApplication::setDesktopFileName("drover");
    Document document(std::move(study), {data, reading});
    MainWindow window(document);
    window.resume(saved);
    QApplication::exec();
    return {};
}

} // namespace

Command workbenchCommand() {
    return {.summary = "Drover compares real and simulated herds. Without a command, it opens the workbench.",
            .argument = "DATA",
            .argumentHelp = "Recordings, or one saved study.",
            .mostArguments = anyNumber,
            .readsData = true,
            .analyses = true,
            .run = openWorkbench};
}

} // namespace drover
