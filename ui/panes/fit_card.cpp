#include "ui/panes/fit_card.h"

#include "analysis/figures/fit_figure.h"
#include "analysis/law/sentences.h"
#include "ui/controls/widgets.h"
#include "ui/document/moments.h"
#include "ui/panes/pane.h"

#include <QGridLayout>
#include <QHBoxLayout>

namespace drover {

FitCard::FitCard(Document& document, LawFit kind, QGridLayout& grid, int column)
    : QObject(&grid), document_(document), kind_(kind),
      plot_(new FigureView(kind == LawFit::local ? "law" : "cell_law")), title_(makeHeading({})),
      sentence_(makeText(plot_->objectName() + "_verdict")),
      apply_(makeButton(tr("Apply to simulation"), tr("Simulate a flock under this line, beside the recording"),
                        "apply_" + plot_->objectName())),
      applyCurve_(makeButton(tr("Apply curve"),
                             tr("Simulate a flock under the dashed curve, which predicts better than the line"),
                             "apply_curve_" + plot_->objectName())) {
    apply_->setAccessibleName(kind == LawFit::local ? tr("Apply the law to the simulation")
                                                    : tr("Apply the classic fit to the simulation"));
    int row = 0;
    for (QWidget* widget : std::initializer_list<QWidget*>{plot_, title_, sentence_})
        grid.addWidget(widget, row++, column);
    auto* buttons = new QHBoxLayout;
    grid.addLayout(buttons, row, column);
    buttons->addWidget(apply_, 1);
    buttons->addWidget(applyCurve_);
    connect(applyCurve_, &QPushButton::clicked, this, [this] {
        if (const FormFit* better = betterCurveAmong(document_.shown().analysis->forms);
            better != nullptr && !document_.shownIsStale())
            document_.applyFit(kind_, better->curve.bend.form);
    });
    grid.setColumnStretch(column, 1);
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
    title_->clear();
    sentence_->clear();
    if (!subject) {
        plot_->setMessage(nothingAnalysed);
        return;
    }
    plot_->setFigure(fitFigure(subject, kind_));
    const std::optional<Fit>& fit = subject.analysis->fit(kind_);
    title_->setText(fit ? QString::fromStdString(verdictTitle(*fit)) : tr("No fit"));
    if (fit)
        sentence_->setText(QString::fromStdString(verdictSentence(*fit, subject.units()) + " The line is " +
                                                  formulaOf(fit->line) + "." +
                                                  (curved ? " " + formsSentence(subject.analysis->forms) : "")));
    else
        sentence_->setText(QString::fromStdString(subject.analysis->whyNoFit(kind_)));
}

} // namespace drover
