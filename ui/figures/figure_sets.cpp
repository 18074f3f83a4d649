#include "ui/figures/figure_sets.h"

#include "ui/figures/fit_figure.h"
#include "ui/figures/map_figure.h"
#include "ui/figures/measure_figure.h"

namespace drover {

std::vector<Figure> analysisFigures(const Analysed& subject, const Analysed& peer, const FigureSettings& settings) {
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

} // namespace drover
