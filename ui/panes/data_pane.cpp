#include "ui/panes/data_pane.h"

#include "analysis/figures/measure_figure.h"
#include "analysis/study/facts.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QComboBox>
#include <QFormLayout>

namespace drover {
namespace {

void addFacts(QFormLayout& form, const std::vector<Fact>& facts) {
    for (const Fact& fact : facts) {
        QLabel* text = makeText();
        text->setText(QString::fromStdString(fact.text));
        auto* label = makeLabel(QString::fromStdString(fact.label));
        label->setAlignment(Qt::AlignTop);
        form.addRow(label, text);
    }
}

} // namespace

DataPane::DataPane(Document& document)
    : Pane(document), facts_(new QFormLayout), warnings_(makeText("warnings")), measures_(new QFormLayout),
      measure_(new QComboBox), distribution_(new FigureView("distribution")) {
    for (QFormLayout* form : {facts_, measures_}) {
        form->setVerticalSpacing(2);
        form->setHorizontalSpacing(12);
    }
    for (const MeasureEntry& measure : measureEntries()) measure_->addItem(QString::fromStdString(measure.label));
    measure_->setAccessibleName(tr("Measure to plot"));
    measure_->setToolTip(tr("The measure whose distribution is plotted"));
    connect(measure_, &QComboBox::currentIndexChanged, this, &DataPane::showMeasure);

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->addLayout(facts_, 0, 0, 1, 2);
    grid->addWidget(warnings_, 1, 0, 1, 2);
    auto* left = new QVBoxLayout;
    left->addWidget(makeHeading(tr("Group measures, mean ± SD")));
    left->addLayout(measures_);
    left->addStretch();
    left->addWidget(measure_);
    grid->addLayout(left, 2, 0);
    grid->addWidget(distribution_, 2, 1);
    grid->addWidget(makeHeading(tr("Reading")), 3, 0);
    grid->addWidget(makeHeading(tr("Sampling")), 3, 1);
    QPushButton* settings =
        makeButton(tr("Import settings…"), tr("Columns, units, dogs and body parts, with a preview"), "importSettings");
    connect(settings, &QPushButton::clicked, this, &DataPane::importSettingsWanted);
    auto* reading = new QVBoxLayout;
    reading->addWidget(new ParameterForm(document, [](const Parameter& parameter) {
        return parameter.key == "import.fps" || parameter.key == "import.scale";
    }));
    reading->addWidget(settings);
    reading->addStretch();
    grid->addLayout(reading, 4, 0);
    const auto samples = [](const Parameter& parameter) {
        return parameter.key == "analysis.bins" || parameter.key == "analysis.min_samples" ||
               findParameter(parametersOf<Estimator>(), parameter.key) != nullptr;
    };
    grid->addWidget(new ParameterForm(document, samples), 4, 1, Qt::AlignTop);
    grid->setRowStretch(2, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(1, 1);
    DataPane::showSubject();
}

void DataPane::showSubject() {
    for (QFormLayout* form : {facts_, measures_})
        while (form->rowCount() > 0) form->removeRow(0);
    Warnings warnings;
    if (const AnalysedRecording& subject = document().shown()) {
        const Analysis& analysis = *subject.analysis;
        addFacts(*facts_, factsOf(*subject.recording, analysis.rows, analysis.group));
        addFacts(*facts_, factsOf(analysis, subject.units()));
        addFacts(*measures_, factsOf(analysis.group, subject.units()));
        warnings = subject.recording->warnings;
        warnings.insert(warnings.end(), analysis.warnings.begin(), analysis.warnings.end());
    }
    warnings_->setText(QString::fromStdString("⚠ " + joined(warnings, "\n⚠ ")));
    warnings_->setVisible(!warnings.empty());
    showMeasure();
}

void DataPane::showMeasure() {
    if (document().shown())
        distribution_->setFigure(measureFigure(document().shown(), static_cast<std::size_t>(measure_->currentIndex())));
    else
        distribution_->setMessage(nothingAnalysed);
}

} // namespace drover
