#include "app/steps.h"

#include "analysis/figures/feedback_figure.h"
#include "analysis/import/data_files.h"
#include "analysis/law/sentences.h"
#include "analysis/study/outputs.h"
#include "analysis/video/footage_files.h"
#include "app/console.h"
#include "core/base/text.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/figure_sets.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

void writeFigures(std::span<const Figure> figures, const Study& study, const Call& call,
                  const std::filesystem::path& folder) {
    if (call.figureFormats().empty()) return;
    withoutDisplay(
        [&] { exportFigures(figures, folder, call.figureFormats(), readSettings<FigureSettings>(study.settings)); });
}

std::shared_ptr<const Recording> readStep(const Study& study) {
    ConsoleProgress progress;
    return std::make_shared<const Recording>(readData(study, progress));
}

Results analyseStep(const Study& study, const Call& call, const std::filesystem::path& folder) {
    for (const char* name : {"cells.csv", "herd_cells.csv", "bins.csv", "frames.csv", "left_out.csv", "flags.csv"})
        protectData(study, folder / name);
    ConsoleProgress progress;
    Results results{
        analyseRecording(std::make_shared<const Recording>(readData(study, progress)), study.settings, progress)};
    results.checks = checksOf(results.data, progress);
    progress.begin("Writing tables and figures");
    writeAnalysis(results.data, results.checks.get(), folder);
    writeFigures(everyFigureOf(results, readSettings<FigureSettings>(study.settings)), study, call, folder);
    return results;
}

SimulationReport simulateStep(const Study& study, const Recording* data, const Call& call,
                              const std::filesystem::path& folder) {
    protectData(study, folder / "tracks.csv");
    ConsoleProgress progress;
    SimulationReport report{
        simulate(study, data != nullptr ? &data->tracks : nullptr, progress, {folder / "tracks.csv"}), {}};
    Simulated& simulated = report.simulated;
    if (data != nullptr)
        simulated.recording.warnings.insert(simulated.recording.warnings.begin(), data->warnings.begin(),
                                            data->warnings.end());
    report.analysis = analyse(simulated.recording.tracks, study.settingsForSimulation(), progress);
    for (Warning& warning : report.analysis.warnings) warning.text.insert(0, "Measuring the simulated tracks: ");
    if (simulated.recording.tracks.frames.empty())
        report.analysis.warnings = {
            {"nothing_recorded", "Nothing was recorded, so there are no measures and no laws."}};
    writeSimulation(simulated, report.analysis, folder, progress);
    if (simulated.feedback) writeFigures(std::array{feedbackFigure(*simulated.feedback)}, study, call, folder);
    return report;
}

std::vector<Fact> factsOf(const SimulationReport& report) {
    std::vector<Fact> facts = factsOf(report.simulated);
    const std::vector<Fact> measures = factsOf(report.analysis.group, report.simulated.recording.tracks.units);
    facts.insert(facts.begin() + 1, measures.begin(), measures.end());
    return facts;
}

void protectData(const Study& study, const std::filesystem::path& target) {
    std::error_code absent;
    const auto refuse = [&] {
        return UsageError(fmt::format("{} is the data that is being read, and would be replaced. Choose another --out.",
                                      target.string()));
    };
    for (const std::filesystem::path& source : study.sources())
        if (equivalent(source, target, absent)) throw refuse();
    if (std::ranges::any_of(study.data, isFootage)) return;
    for (const FileGroup& group : findDataFiles(study.data))
        for (const std::filesystem::path& source : group.files)
            if (equivalent(source, target, absent)) throw refuse();
}

} // namespace drover
