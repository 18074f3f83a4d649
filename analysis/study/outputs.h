#pragma once

#include "analysis/study/study.h"

namespace drover {

/// Writes summary.json, both law files and the tables of an analysis. A law file that this analysis
/// cannot give is removed, unless it was typed by hand, so that the folder never pairs new tables with an old law.
void writeAnalysis(const Recording& recording, const Analysis& analysis, const std::filesystem::path& folder);

/// Writes summary.json, detections.csv and, if there are any tracks, tracks.csv and camera.csv.
void writeTracking(const Recording& recording, const std::filesystem::path& folder, Progress& progress);

/// Writes summary.json, tracks.csv and the full scenario.toml.
void writeSimulation(const Simulated& simulated, const Analysis& analysis, const std::filesystem::path& folder,
                     Progress& progress);

} // namespace drover
