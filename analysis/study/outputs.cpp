#include "analysis/study/outputs.h"

#include "analysis/study/summary.h"
#include "analysis/study/tables.h"
#include "core/base/safe_file.h"
#include "core/sim/scenario_file.h"
#include "core/tracks/tracks_csv.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace drover {

void writeAnalysis(const Recording& recording, const Analysis& analysis, const std::filesystem::path& folder) {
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
    writeFile(folder / "summary.json", toText(summaryOf(recording, analysis)));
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
    writeTracks(simulated.recording.tracks, folder / "tracks.csv", progress);
    writeScenario(simulated.scenario, folder / "scenario.toml");
    writeFile(folder / "summary.json", toText(summaryOf(simulated, analysis)));
}

} // namespace drover
