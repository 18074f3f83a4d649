#pragma once

#include "analysis/study/results.h"
#include "analysis/study/study.h"

namespace drover {

/// Writes summary.json, both law files and the tables of an analysis. A law file that this analysis
/// cannot give is removed, unless it was typed by hand, so that the folder never pairs new tables with an old law.
/// `checks` may be null.
void writeAnalysis(const AnalysedRecording& subject, const LawChecks* checks, const std::filesystem::path& folder);

/// Writes summary.json, detections.csv and, if there are any tracks, tracks.csv and camera.csv.
void writeTracking(const Recording& recording, const std::filesystem::path& folder, Progress& progress);

/// Writes summary.json, tracks.csv and the full scenario.toml.
void writeSimulation(const Simulated& simulated, const Analysis& analysis, const std::filesystem::path& folder,
                     Progress& progress);

/// Writes summary.json, distances.csv and leadership.csv.
void writeComparison(const Comparison& comparison, const std::filesystem::path& folder);

/// Writes summary.json, scenario.toml, a scenario for each rival, parameters.csv and distances.csv.
void writeCalibration(const Calibration& calibration, const Recording& recording, const std::filesystem::path& folder);

/// Writes summary.json, runs.csv, cells.csv and ranking.csv.
void writeSweep(const SweepResults& results, const std::filesystem::path& folder);

} // namespace drover
