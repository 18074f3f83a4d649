#include "analysis/study/outputs.h"

#include "analysis/figures/tables.h"
#include "analysis/study/findings_summary.h"
#include "analysis/study/methods.h"
#include "analysis/study/summary.h"
#include "core/base/safe_file.h"
#include "core/sim/scenario_file.h"
#include "core/tracks/tracks_csv.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

void writeAnalysis(const AnalysedRecording& subject, const LawChecks* checks, const std::filesystem::path& folder) {
    const Recording& recording = *subject.recording;
    const Analysis& analysis = *subject.analysis;
    const Units& units = recording.tracks.units;
    writeFile(folder / "cells.csv", toCsv(cellTable(analysis.ground, units)));
    writeFile(folder / "herd_cells.csv", toCsv(cellTable(analysis.herd, units)));
    writeFile(folder / "bins.csv", toCsv(fitTable(analysis.law, units)));
    writeFile(folder / "frames.csv", toCsv(frameTable(recording.tracks, analysis)));
    writeFile(folder / "left_out.csv", toCsv(leftOutTable(recording)));
    writeFile(folder / "flags.csv", toCsv(flagTable(recording)));
    for (const LawFit kind : {LawFit::local, LawFit::cells}) {
        const std::filesystem::path file = folder / (kind == LawFit::local ? "law.toml" : "cell_law.toml");
        std::error_code absent;
        if (const auto& fit = analysis.fit(kind))
            writeLawFile(lawFrom(*fit, analysis, recording), file);
        else if (isWrittenLawFile(file))
            std::filesystem::remove(file, absent);
    }
    writeFile(folder / "methods.txt", methodsOf({subject, {subject.analysis, checks}}) + '\n');
    writeFile(folder / "summary.json", toText(summaryOf(subject, checks)));
}

void writeTracking(const Recording& recording, const std::filesystem::path& folder, Progress& progress) {
    std::string text = "frame,x,y\n";
    for (const auto& [frame, pixel] : recording.footage->detections)
        text += fmt::format("{},{:.2f},{:.2f}\n", frame, pixel.x, pixel.y);
    writeFile(folder / "detections.csv", text);
    if (!recording.tracks.frames.empty()) {
        writeTracks(recording.tracks, folder / "tracks.csv", progress);
        text = "frame,h11,h12,h13,h21,h22,h23,h31,h32,h33\n";
        for (std::int64_t frame = recording.footage->firstFrame; recording.footage->covers(frame); ++frame)
            text += fmt::format("{},{}\n", frame, fmt::join(recording.footage->of(frame), ","));
        writeFile(folder / "camera.csv", text);
    }
    writeFile(folder / "summary.json", toText(summaryOf(recording)));
}

void writeSimulation(const Simulated& simulated, const Analysis& analysis, const std::filesystem::path& folder,
                     Progress& progress) {
    if (!simulated.streamed) writeTracks(simulated.recording.tracks, folder / "tracks.csv", progress);
    writeScenario(simulated.scenario, folder / "scenario.toml");
    writeFile(folder / "summary.json", toText(summaryOf(simulated, analysis)));
}

void writeComparison(const Comparison& comparison, const std::filesystem::path& folder) {
    writeFile(folder / "distances.csv", toCsv(distanceTable(comparison)));
    writeFile(folder / "leadership.csv", toCsv(leadershipTable(comparison)));
    writeFile(folder / "summary.json", toText(summaryOf(comparison)));
}

void writeCalibration(const Calibration& calibration, const Recording& recording, const std::filesystem::path& folder) {
    writeScenario(calibration.result.scenario, folder / "scenario.toml");
    for (const Contender& one : calibration.ranking)
        if (one.name != calibration.result.name && one.name == one.scenario.model().name)
            writeScenario(one.scenario, folder / ("scenario_" + one.name + ".toml"));
    writeFile(folder / "parameters.csv", toCsv(parameterTable(calibration.fit)));
    writeFile(folder / "distances.csv", toCsv(scoreTable(calibration)));
    writeFile(folder / "summary.json", toText(summaryOf(calibration, recording)));
}

void writeSweep(const SweepResults& results, const std::filesystem::path& folder) {
    writeFile(folder / "runs.csv", toCsv(runsTable(results)));
    writeFile(folder / "cells.csv", toCsv(cellsTable(results)));
    writeFile(folder / "ranking.csv", toCsv(rankingTable(rankingOf(results))));
    writeFile(folder / "summary.json", toText(summaryOf(results)));
}

} // namespace drover
