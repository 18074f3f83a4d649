#pragma once

#include "analysis/calibrate/calibration.h"
#include "analysis/compare/comparison.h"
#include "analysis/law/checks.h"
#include "analysis/study/study.h"
#include "analysis/sweep/sweep_statistics.h"

namespace drover {

/// Whatever has been worked out of a study. Any part may be empty. None changes, so a copy can go to any thread.
struct Results {
    AnalysedRecording data;
    std::shared_ptr<const LawChecks> checks;
    std::shared_ptr<const Simulated> simulated;
    std::shared_ptr<const Comparison> comparison;
    std::shared_ptr<const Calibration> calibration;
    std::vector<std::shared_ptr<const SweepResults>> sweeps;
    Warnings warnings; ///< about the study as a whole
};

/// Null if there is no law, or they are not wanted.
std::shared_ptr<const LawChecks> checksOf(const AnalysedRecording& subject, Progress& progress);

/// The study's second set of tracks. A simulation's table is read as it is, and any other as the study's data is.
Recording readOther(const Study& study, Progress& progress);

/// A name of the user's as one harmless part of a path.
std::string fileNameOf(std::string_view name);
/// Where, below an output folder, a study's sweep is written.
std::filesystem::path sweepFolder(const Sweep& sweep);

/// Works out everything that the study asks for, and writes its tables in a folder each below `folder`.
Results rebuild(const Study& study, const std::filesystem::path& folder, Progress& progress);

} // namespace drover
