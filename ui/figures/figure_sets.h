#pragma once

#include "analysis/figures/figure.h"
#include "analysis/study/facts.h"
#include "analysis/study/results.h"

namespace drover {

/// The maps in both frames of reference, both fits, and the distributions of cohesion, polarization and speed.
/// `peer` may be empty; if it is not, the maps share their colour scales with its.
std::vector<Figure> analysisFigures(const AnalysedRecording& subject, const AnalysedRecording& peer,
                                    const FigureSettings& settings);

/// One result of a study.
struct Chapter {
    std::string title;
    std::filesystem::path folder; ///< of its files, below the study's
    std::vector<Figure> figures;  ///< their names are unique in the study, but for the sweeps'
    std::vector<Fact> facts;
    std::vector<Table> tables;
    Warnings warnings;
};

std::vector<Chapter> chaptersOf(const Results& results, const FigureSettings& settings);
/// The figures of all chapters. Those of a sweep have its folder in their names.
std::vector<Figure> everyFigureOf(const Results& results, const FigureSettings& settings);

} // namespace drover
