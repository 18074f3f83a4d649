#include "ui/panes/data_pane.h"

#include "analysis/figures/measure_figure.h"
#include "analysis/study/facts.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QFormLayout>

namespace drover {

DataPane::DataPane(Document& edited)
    : Pane(edited, "dataAnswer"), measures_(new QFormLayout),
      measure_(makeList("measure", tr("The measure whose distribution is plotted"))),
      distribution_(new FigureView("distribution")) {
    measures_->setContentsMargins({});
    measures_->setVerticalSpacing(2);
    measures_->setHorizontalSpacing(12);
    auto* table = new QWidget;
    table->setLayout(measures_);
    for (const MeasureEntry& measure : measureEntries()) measure_->addItem(QString::fromStdString(measure.label));
    measure_->setMinimumContentsLength(18);
    connect(measure_, &QComboBox::currentIndexChanged, this, &DataPane::showMeasure);
    add(makeHeading(tr("The herd, as mean ± standard deviation")));
    add(table);
    add(rowOf({makeLabel(tr("Plot")), measure_}));
    add(distribution_, 1);

    QPushButton* open =
        makeButton(tr("Open a recording…"),
                   tr("A table, a tracker's file or a video. You can also drop one on the window"), "openRecording");
    QPushButton* settings =
        makeButton(tr("Import settings…"), tr("Columns, units, dogs and body parts, with a preview"), "importSettings");
    connect(open, &QPushButton::clicked, this, &DataPane::recordingWanted);
    connect(settings, &QPushButton::clicked, this, &DataPane::importSettingsWanted);
    addControls(tr("Recording"),
                {open, new ParameterForm(edited, ParameterForm::among({"import.fps", "import.scale", "figure.marks"})),
                 settings});
    DataPane::showSubject();
}

void DataPane::showSubject() {
    while (measures_->rowCount() > 0) measures_->removeRow(0);
    showMeasure();
    const AnalysedRecording& subject = document().shown();
    if (!subject) {
        answer().say(nothingAnalysed);
        return;
    }
    const Analysis& analysis = *subject.analysis;
    const Tracks& tracks = subject.tracks();
    std::string text = fmt::format("The {} has {} in {} of {}.", tracks.simulated ? "simulated recording" : "recording",
                                   counted(mostAtOnce(tracks), "animal"), counted(tracks.frames.size(), "frame"),
                                   counted(tracks.trials.size(), "trial"));
    for (const auto& facts :
         {factsOf(*subject.recording, analysis.rows, analysis.group), factsOf(analysis, subject.units())})
        for (const Fact& fact : facts) text += fmt::format("\n{}: {}", fact.label, fact.text);
    answer().say(text, subject.warnings());
    for (const Fact& fact : factsOf(analysis.group, subject.units()))
        measures_->addRow(makeLabel(QString::fromStdString(fact.label)), makeLabel(QString::fromStdString(fact.text)));
}

void DataPane::showMeasure() {
    if (document().shown())
        distribution_->setFigure(measureFigure(document().shown(), static_cast<std::size_t>(measure_->currentIndex())));
    else
        distribution_->setMessage({});
}

} // namespace drover
