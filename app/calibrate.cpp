#include "analysis/figures/calibration_figures.h"
#include "analysis/study/findings_summary.h"
#include "analysis/study/outputs.h"
#include "app/command.h"
#include "app/console.h"
#include "app/steps.h"
#include "core/base/text.h"
#include "core/sim/scenario_file.h"

#include <nlohmann/json.hpp>

namespace drover {
namespace {

void runCalibrate(const Call& call) {
    Study study{.data = {call.arguments.begin(), call.arguments.end()},
                .scenario = loadScenario(call.option("--scenario").value_or("pasture"))};
    if (const auto trials = call.option("--hold-out")) {
        if (namesIn(*trials).empty())
            throw UsageError("--hold-out names no trial. Give their names, such as --hold-out 2,5.");
        study.assign({{"calibrate.hold_out", *trials}});
    }
    study.assign(call.assignments());
    for (const char* name : {"distances.csv", "parameters.csv"})
        protectData(study, std::filesystem::path(call.out) / name);
    const std::shared_ptr<const Recording> recording = readStep(study);
    const Calibration calibration = withProgress([&](Progress& progress) {
        const InterruptOnSignal interruption(progress);
        return calibrate(*recording, study.scenario, study.settings, progress);
    });
    writeCalibration(calibration, *recording, call.out);
    writeFigures(calibrationFigures(calibration), study, call, call.out);
    report(call, summaryOf(calibration, *recording), factsOf(calibration));
}

} // namespace

Command calibrateCommand() {
    return {.name = "calibrate",
            .summary = "Fit a herd model to a recording, and judge it on trials that were held out.",
            .example = "drover calibrate drives.csv --hold-out 2,5 --out fitted",
            .argument = "DATA",
            .argumentHelp = dataHelp,
            .fewestArguments = 1,
            .mostArguments = anyNumber,
            .output = Output::folder,
            .readsData = true,
            .options = {{"--scenario", "SCENARIO",
                         "The built-in scenario or the TOML file whose model is fitted; pasture if not given."},
                        {"--hold-out", "TRIALS",
                         "Trials that take no part in the fit, with commas between (calibrate.hold_out)."}},
            .run = runCalibrate};
}

} // namespace drover
