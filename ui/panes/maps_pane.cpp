#include "ui/panes/maps_pane.h"

#include "analysis/figures/fit_figure.h"
#include "analysis/figures/map_figure.h"
#include "analysis/law/sentences.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"
#include "ui/document/moments.h"

#include <QGridLayout>

namespace drover {

MapsPane::MapsPane(Document& document)
    : Pane(document), maps_{new FigureView("deviationMap"), new FigureView("densityMap"),
                            new FigureView("herdDeviationMap"), new FigureView("herdDensityMap")},
      classic_(new FigureView("classicFit")), note_(makeText("mapNote")) {
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(4);
    for (int i = 0; i < 4; ++i) {
        maps_[static_cast<std::size_t>(i)]->setMinimumHeight(235);
        maps_[i]->setToolTip(tr("Click a cell to go to the moments in it"));
        connect(maps_[i], &FigureView::clicked, this, [i, moments = Moments(document)](Vec2 point) mutable {
            moments.goToCell(i < 2 ? MapFrame::ground : MapFrame::herd, point);
        });
        grid->addWidget(maps_[static_cast<std::size_t>(i)], i / 2, i % 2);
        grid->setRowStretch(i / 2, 1);
        grid->setColumnStretch(i % 2, 1);
    }
    grid->addWidget(classic_, 1, 0, 1, 2);
    grid->addWidget(note_, 2, 0, 1, 2);
    grid->addWidget(new ParameterForm(document, ParameterForm::section("figure.")), 3, 0, Qt::AlignTop);
    grid->addWidget(
        new ParameterForm(document, [](const Parameter& parameter) { return parameter.meaning == Meaning::cellSize; }),
        3, 1, Qt::AlignTop);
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
            maps_[i]->setMessage(nothingAnalysed);
    }
    note_->clear();
    if (!subject) {
        classic_->setMessage(nothingAnalysed);
        return;
    }
    const Analysis& analysis = *subject.analysis;
    classic_->setFigure(fitFigure(subject, LawFit::cells));
    std::string note = "Cells are " + subject.units().lengthInWords(analysis.ground.cellSize) + " on the ground and " +
                       subject.units().lengthInWords(analysis.herd.cellSize) +
                       " in the herd's frame. Grey cells have too few samples.";
    if (document().peer()) note += " The recording and its simulation share the colour scales.";
    if (analysis.rows.samples.empty())
        note = analysis.whyNoLaw;
    else if (settings.classic && analysis.cellLaw)
        note = verdictSentence(*analysis.cellLaw, subject.units());
    note_->setText(QString::fromStdString(note));
}

} // namespace drover
