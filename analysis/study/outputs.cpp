#include "analysis/study/outputs.h"

#include "analysis/study/summary.h"
#include "analysis/study/tables.h"
#include "core/base/safe_file.h"
#include "core/sim/scenario_file.h"
#include "core/tracks/tracks_csv.h"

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

void writeSimulation(const Simulated& simulated, const Analysis& analysis, const std::filesystem::path& folder,
                     Progress& progress) {
    writeTracks(simulated.recording.tracks, folder / "tracks.csv", progress);
    writeScenario(simulated.scenario, folder / "scenario.toml");
    writeFile(folder / "summary.json", toText(summaryOf(simulated, analysis)));
}

} // namespace drover
