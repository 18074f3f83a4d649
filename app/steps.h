#pragma once

#include "analysis/figures/figure.h"
#include "analysis/study/facts.h"
#include "analysis/study/results.h"
#include "app/command.h"

namespace drover {

// The steps that several commands share. Each shows its own progress, and writes its files and figures.

std::shared_ptr<const Recording> readStep(const Study& study);

/// Reads and analyses the study's data, and checks its law.
Results analyseStep(const Study& study, const Call& call, const std::filesystem::path& folder);

/// In the formats that the call asks for.
void writeFigures(std::span<const Figure> figures, const Study& study, const Call& call,
                  const std::filesystem::path& folder);

struct SimulationReport {
    Simulated simulated;
    Analysis analysis;
};

/// `data` is null unless the study is like its data.
SimulationReport simulateStep(const Study& study, const Recording* data, const Call& call,
                              const std::filesystem::path& folder);

std::vector<Fact> factsOf(const SimulationReport& report);

/// Throws UsageError if writing `target` would replace one of the study's data files.
void protectData(const Study& study, const std::filesystem::path& target);

} // namespace drover
