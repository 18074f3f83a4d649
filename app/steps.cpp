#include "app/steps.h"

#include "analysis/law/sentences.h"
#include "analysis/open/data_files.h"
#include "analysis/study/outputs.h"
#include "analysis/video/footage_files.h"
#include "app/console.h"
#include "core/base/text.h"
#include "ui/figures/feedback_figure.h"
#include "ui/figures/figure_export.h"
#include "ui/figures/figure_sets.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {
namespace {

void writeFigures(std::span<const Figure> figures, const Study& study, const Call& call,
                  const std::filesystem::path& folder) {
    if (call.figureFormats().empty()) return;
    withoutDisplay(
        [&] { exportFigures(figures, folder, call.figureFormats(), readSettings<FigureSettings>(study.settings)); });
}

void append(std::vector<Fact>& facts, const std::vector<Fact>& more) {
    facts.insert(facts.end(), more.begin(), more.end());
}

Fact factOf(const std::string& label, const Analysis& analysis, LawFit kind, const Units& units) {
    const std::optional<Fit>& fit = analysis.fit(kind);
    if (!fit) return {label, "none"};
    return {label, fmt::format("{}: {}. {}", verdictTitle(*fit), formulaOf(fit->line), verdictSentence(*fit, units))};
}

} // namespace

std::shared_ptr<const Recording> readStep(const Study& study) {
    ConsoleProgress progress;
    return std::make_shared<const Recording>(readData(study, progress));
}

Analysed analyseStep(const Study& study, std::shared_ptr<const Recording> recording, const Call& call,
                     const std::filesystem::path& folder) {
    for (const char* name : {"cells.csv", "herd_cells.csv", "bins.csv", "frames.csv", "left_out.csv", "flags.csv"})
        protectData(study, folder / name);
    ConsoleProgress progress;
    auto analysis = std::make_shared<const Analysis>(analyse(recording->tracks, study.settings, progress));
    Analysed analysed{std::move(recording), std::move(analysis)};
    progress.begin("Writing tables and figures");
    writeAnalysis(*analysed.recording, *analysed.analysis, folder);
    writeFigures(analysisFigures(analysed, {}, readSettings<FigureSettings>(study.settings)), study, call, folder);
    return analysed;
}

SimulationReport simulateStep(const Study& study, const Recording* data, const Call& call,
                              const std::filesystem::path& folder) {
    protectData(study, folder / "tracks.csv");
    ConsoleProgress progress;
    SimulationReport report{simulate(study, data != nullptr ? &data->tracks : nullptr, progress), {}};
    Simulated& simulated = report.simulated;
    if (data != nullptr)
        simulated.recording.warnings.insert(simulated.recording.warnings.begin(), data->warnings.begin(),
                                            data->warnings.end());
    report.analysis = analyse(simulated.recording.tracks, study.settings, progress);
    for (std::string& warning : report.analysis.warnings) warning.insert(0, "Measuring the simulated tracks: ");
    if (simulated.recording.tracks.frames.empty())
        report.analysis.warnings = {"Nothing was recorded, so there are no measures and no laws."};
    writeSimulation(simulated, report.analysis, folder, progress);
    if (simulated.feedback) writeFigures(std::array{feedbackFigure(*simulated.feedback)}, study, call, folder);
    return report;
}

std::vector<Fact> factsOf(const Analysed& analysed) {
    const Analysis& analysis = *analysed.analysis;
    std::vector<Fact> facts = factsOf(*analysed.recording, analysis.rows, analysis.group);
    append(facts, factsOf(analysis.group, analysed.units()));
    append(facts, factsOf(analysis, analysed.units()));
    append(facts, {factOf("Law", analysis, LawFit::local, analysed.units()),
                   factOf("Classic fit", analysis, LawFit::cells, analysed.units()),
                   {"Note", disagreementSentence(analysis.law, analysis.cellLaw)}});
    return facts;
}

std::vector<Fact> factsOf(const SimulationReport& report) {
    const Simulated& simulated = report.simulated;
    const Units& units = simulated.recording.tracks.units;
    const Outcome& outcome = simulated.outcome;
    std::string ending = "no goal";
    if (outcome.success) ending = *outcome.success ? "goal reached" : "goal not reached";
    std::vector<Fact> facts{{"Simulated", fmt::format("{}: {}, {} {}, {}", simulated.scenario.name,
                                                      counted(static_cast<std::size_t>(outcome.steps), "step"),
                                                      rounded(outcome.time), units.time, ending)}};
    append(facts, factsOf(report.analysis.group, units));
    if (simulated.feedback) facts.push_back({"Law", simulated.feedback->sentence()});
    facts.push_back({"State hash", simulated.stateHash});
    return facts;
}

void protectData(const Study& study, const std::filesystem::path& target) {
    std::error_code absent;
    const auto refuse = [&] {
        return UsageError(fmt::format("{} is the data that is being read, and would be replaced. Choose another --out.",
                                      target.string()));
    };
    if (equivalent(study.footage(), target, absent)) throw refuse();
    if (std::ranges::any_of(study.data, isFootage)) return;
    for (const FileGroup& group : findDataFiles(study.data))
        for (const std::filesystem::path& source : group.files)
            if (equivalent(source, target, absent)) throw refuse();
}

} // namespace drover
