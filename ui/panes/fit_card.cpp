#include "ui/panes/fit_card.h"

#include "analysis/figures/fit_figure.h"
#include "analysis/law/sentences.h"
#include "ui/controls/widgets.h"
#include "ui/document/moments.h"
#include "ui/panes/page.h"

#include <QBoxLayout>

namespace drover {

FitCard::FitCard(Document& document, LawFit kind, AnswerCard& verdict)
    : document_(document), kind_(kind), verdict_(verdict),
      plot_(new FigureView(kind == LawFit::local ? "law" : "cell_law")),
      apply_(makeButton(
          tr("Simulate a herd under this line"),
          tr("Run a herd under this law beside the recording. If the present herd cannot show it, one is fitted first"),
          "apply_" + plot_->objectName())),
      applyCurve_(makeButton(tr("Under the curve"),
                             tr("Simulate a flock under the dashed curve, which predicts better than the line"),
                             "apply_curve_" + plot_->objectName())) {
    apply_->setAccessibleName(kind == LawFit::local ? tr("Apply the law to the simulation")
                                                    : tr("Apply the fit by occupancy to the simulation"));
    plot_->setMinimumHeight(kind == LawFit::local ? 330 : 260);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(plot_, 1);
    column->addWidget(rowOf({apply_, applyCurve_}));
    connect(applyCurve_, &QPushButton::clicked, this, [this] {
        if (const FormFit* better = betterCurveAmong(document_.shown().analysis->forms);
            better != nullptr && !document_.shownIsStale())
            document_.applyFit(kind_, better->curve.bend.form);
    });
    plot_->setToolTip(tr("Click a point to go to the moments behind it"));
    connect(plot_, &FigureView::clicked, this,
            [kind, moments = Moments(document)](Vec2 point) mutable { moments.goToPoint(kind, point); });
    connect(apply_, &QPushButton::clicked, this, [this] { document_.applyFit(kind_); });
    connect(&document, &Document::resultsChanged, this,
            [this] { enable(*apply_, !document_.shownIsStale() && document_.shown().analysis->fit(kind_)); });
    enable(*apply_, false);
    showSubject();
}

void FitCard::showSubject() {
    const AnalysedRecording& subject = document_.shown();
    const bool curved = subject && kind_ == LawFit::local && betterCurveAmong(subject.analysis->forms) != nullptr;
    applyCurve_->setVisible(curved);
    if (!subject) {
        verdict_.say(nothingAnalysed);
        plot_->setMessage({});
        return;
    }
    plot_->setFigure(fitFigure(subject, kind_));
    const std::optional<Fit>& fit = subject.analysis->fit(kind_);
    if (!fit) {
        verdict_.say("There is no fit. " + subject.analysis->whyNoFit(kind_));
        return;
    }
    const Warning* doubt = subject.recording->doubt();
    verdict_.say((doubt != nullptr ? doubt->text + "\n\n" : "") + verdictSentence(*fit, subject.units()) +
                     " The line is " + formulaOf(fit->line) + "." +
                     (curved ? " " + formsSentence(subject.analysis->forms) : ""),
                 fit->provisional() && fit->verdict
                     ? Warnings{{"provisional", "This verdict is provisional. “Why” gives the reason."}}
                     : Warnings());
}

} // namespace drover
