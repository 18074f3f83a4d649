#include "ui/panes/maps_pane.h"

#include "analysis/figures/fit_figure.h"
#include "analysis/figures/map_figure.h"
#include "analysis/figures/paths_figure.h"
#include "analysis/law/sentences.h"
#include "analysis/stages/breakdown_stage.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"
#include "ui/document/moments.h"

#include <fmt/format.h>

namespace drover {

MapsPane::MapsPane(Document& document)
    : Pane(document, "mapNote"), maps_{new FigureView("deviationMap"), new FigureView("densityMap"),
                                       new FigureView("herdDeviationMap"), new FigureView("herdDensityMap")},
      classic_(new FigureView("classicFit")), paths_(new FigureView("trajectories")) {
    for (int i = 0; i < 4; ++i) {
        maps_[i]->setToolTip(tr("Click a place to go to the moments there"));
        connect(maps_[i], &FigureView::clicked, this, [i, moments = Moments(document)](Vec2 point) mutable {
            moments.goToCell(i < 2 ? MapFrame::ground : MapFrame::herd, point);
        });
        maps_[i]->setMinimumHeight(275);
        add(maps_[i], 1);
    }
    add(classic_, 1);
    paths_->setMinimumHeight(275);
    add(paths_, 1);
    addControls(tr("Maps and colours"), {new ParameterForm(document, [](const Parameter& parameter) {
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
        for (FigureView* view : {classic_, paths_}) view->setMessage({});
        return;
    }
    const Analysis& analysis = *subject.analysis;
    classic_->setFigure(fitFigure(subject, LawFit::cells));
    paths_->setFigure(
        trajectoriesFigure(subject, document().evaluator().fresh(breakdownStage(document().shownStage())), settings));
    std::string note = "The maps show where the animals' orientations spread most, and where they crowd. ";
    note += settings.mapsAreSmooth()
                ? "They are smoothed as much as predicts held-out data best, and fade where there were few independent "
                  "visits. A map that fills the window says whether its pattern may be chance."
                : fmt::format(
                      "Cells are {} wide on the ground and {} within the herd. Small grey squares have too few visits.",
                      subject.units().lengthInWords(analysis.ground.cellSize),
                      subject.units().lengthInWords(analysis.herd.cellSize));
    note += " Click a place to see its moments in the view.";
    if (document().peer()) note += " The recording and its simulation share the colour scales.";
    if (analysis.rows.samples.empty())
        note = analysis.whyNoLaw;
    else if (settings.classic && analysis.cellLaw)
        note = verdictSentence(*analysis.cellLaw, subject.units());
    answer().say(note, settings.site.warningsAbout(*subject.recording));
}

} // namespace drover
