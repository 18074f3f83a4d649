#include "ui/figures/figure_sets.h"

#include "analysis/figures/calibration_figures.h"
#include "analysis/figures/check_figures.h"
#include "analysis/figures/compare_figures.h"
#include "analysis/figures/feedback_figure.h"
#include "analysis/figures/fit_figure.h"
#include "analysis/figures/map_figure.h"
#include "analysis/figures/measure_figure.h"
#include "analysis/figures/sweep_figures.h"
#include "analysis/figures/tables.h"
#include "analysis/study/findings_summary.h"

#include <nlohmann/json.hpp>

namespace drover {

std::vector<Figure> analysisFigures(const AnalysedRecording& subject, const AnalysedRecording& peer,
                                    const FigureSettings& settings) {
    std::vector<Figure> figures;
    for (const MapFrame frame : {MapFrame::ground, MapFrame::herd})
        for (const MapQuantity quantity : {MapQuantity::deviation, crowdingShown(settings)})
            figures.push_back(mapFigure(subject, peer, frame, quantity, settings));
    for (const LawFit kind : {LawFit::local, LawFit::cells}) figures.push_back(fitFigure(subject, kind));
    for (std::size_t m = 0; m < measureEntries().size(); ++m) {
        const std::string& name = measureEntries()[m].name;
        if (name == "cohesion" || name == "polarization" || name == "speed")
            figures.push_back(measureFigure(subject, m));
    }
    return figures;
}

std::vector<Chapter> chaptersOf(const Results& results, const FigureSettings& settings) {
    std::vector<Chapter> chapters;
    if (const AnalysedRecording& data = results.data) {
        Chapter& chapter = chapters.emplace_back(Chapter{"The recording",
                                                         "analyze",
                                                         analysisFigures(data, {}, settings),
                                                         factsOf(data, results.checks.get()),
                                                         {fitTable(data.analysis->law, data.units())},
                                                         data.analysis->warnings});
        if (results.checks) std::ranges::move(checkFigures(data, *results.checks), std::back_inserter(chapter.figures));
    }
    if (const Simulated* simulated = results.simulated.get()) {
        chapters.push_back({"The simulation", "simulate", {}, factsOf(*simulated), {}, simulated->recording.warnings});
        if (simulated->feedback) chapters.back().figures = {feedbackFigure(*simulated->feedback)};
    }
    if (const Comparison* comparison = results.comparison.get())
        chapters.push_back({"The comparison",
                            "compare",
                            compareFigures(*comparison, settings),
                            factsOf(*comparison),
                            {distanceTable(*comparison)},
                            comparison->warnings});
    if (const Calibration* calibration = results.calibration.get())
        chapters.push_back({"The calibration",
                            "calibrate",
                            calibrationFigures(*calibration),
                            factsOf(*calibration),
                            {parameterTable(calibration->fit)},
                            calibration->warnings});
    for (const auto& swept : results.sweeps)
        chapters.push_back({"The sweep " + swept->plan.sweep().name,
                            sweepFolder(swept->plan.sweep()),
                            sweepFigures(*swept),
                            factsOf(*swept),
                            {rankingTable(rankingOf(*swept)), cellsTable(*swept)},
                            {}});
    return chapters;
}

std::vector<Figure> everyFigureOf(const Results& results, const FigureSettings& settings) {
    std::vector<Figure> figures;
    for (Chapter& chapter : chaptersOf(results, settings)) {
        for (Figure& figure : chapter.figures) {
            if (chapter.folder.string().starts_with("sweep-")) figure.name.insert(0, chapter.folder.string() + '_');
            figures.push_back(std::move(figure));
        }
    }
    return figures;
}

} // namespace drover
