#include "ui/panes/maps_pane.h"

#include "analysis/figures/fit_figure.h"
#include "analysis/figures/map_figure.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"
#include "ui/document/moments.h"

#include <fmt/format.h>

namespace drover {

MapsPane::MapsPane(Document& document)
    : Pane(document, "mapNote"), maps_{new FigureView("deviationMap"), new FigureView("densityMap"),
                                       new FigureView("herdDeviationMap"), new FigureView("herdDensityMap")},
      classic_(new FigureView("classicFit")) {
    for (int i = 0; i < 4; ++i) {
        maps_[i]->setToolTip(tr("Click a cell to go to the moments in it"));
        connect(maps_[i], &FigureView::clicked, this, [i, moments = Moments(document)](Vec2 point) mutable {
            moments.goToCell(i < 2 ? MapFrame::ground : MapFrame::herd, point);
        });
        maps_[i]->setMinimumHeight(275);
        add(maps_[i], 1);
    }
    add(classic_, 1);
    addControls(tr("Cells and colours"), {new ParameterForm(document, [](const Parameter& parameter) {
                    return parameter.meaning == Meaning::cellSize ||
                           (parameter.key.starts_with("figure.") && parameter.key != "figure.marks");
                })});
    MapsPane::showSubject();
}

void MapsPane::showSubject() {
    const AnalysedRecording& subject = document().shown();
    const FigureSettings settings = figureSettings();
    classic_->setVisible(settings.classic);
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        const MapFrame frame = i < 2 ? MapFrame::ground : MapFrame::herd;
        const MapQuantity quantity = i % 2 == 0 ? MapQuantity::deviation : crowdingShown(settings);
        maps_[i]->setVisible(frame == MapFrame::ground || !settings.classic);
        if (subject)
            maps_[i]->setFigure(mapFigure(subject, document().peer(), frame, quantity, settings));
        else
            maps_[i]->setMessage({});
    }
    if (!subject) {
        answer().say(nothingAnalysed);
        classic_->setMessage({});
        return;
    }
    const Analysis& analysis = *subject.analysis;
    classic_->setFigure(fitFigure(subject, LawFit::cells));
    Range spreads = Range::none();
    for (const MapCell& cell : analysis.ground.cells)
        if (cell.shown) spreads.include(cell.spread);
    std::string note = spreads.empty() ? "No cell on the ground has enough visits."
                                       : fmt::format("From place to place, the spread runs from {:.0f}° to {:.0f}°.",
                                                     spreads.low, spreads.high);
    note += fmt::format(" Cells are {} wide on the ground and {} within the herd. Small grey squares have too few "
                        "visits. Click a cell to see its moments in the view.",
                        subject.units().lengthInWords(analysis.ground.cellSize),
                        subject.units().lengthInWords(analysis.herd.cellSize));
    if (document().peer()) note += " The recording and its simulation share the colour scales.";
    if (analysis.rows.samples.empty())
        note = analysis.whyNoLaw;
    else if (settings.classic && analysis.cellLaw)
        note = verdictSentence(*analysis.cellLaw, subject.units());
    answer().say(note);
}

} // namespace drover
