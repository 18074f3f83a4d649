#include "ui/panes/data_pane.h"

#include "analysis/figures/measure_figure.h"
#include "analysis/recording/scale_check.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/facts.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"
#include "ui/panes/recording_table.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QFormLayout>

namespace drover {

namespace {

std::string descriptionOf(const AnalysedRecording& subject) {
    const Analysis& analysis = *subject.analysis;
    const Tracks& tracks = subject.tracks();
    const std::size_t members = subject.recording->members().size();
    const char* one = mostAtOnce(tracks) < tracks.herdAnimals() ? "recording has up to" : "recording has";
    std::string text = fmt::format("The {}{} {} in {} of {}.", tracks.simulated ? "simulated " : "",
                                   members > 1 ? counted(members, "recording") + " have up to" : one,
                                   counted(mostAtOnce(tracks), "animal"), counted(tracks.frames.size(), "frame"),
                                   counted(tracks.trials.size(), "trial"));
    for (const auto& facts :
         {factsOf(*subject.recording, analysis.rows, analysis.group), factsOf(analysis, subject.units())})
        for (const Fact& fact : facts) text += fmt::format("\n{}: {}", fact.label, fact.text);
    return text;
}

} // namespace

DataPane::DataPane(Document& edited)
    : Pane(edited, "dataAnswer"), implied_(makeText("implied")), measures_(new QFormLayout),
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
    auto* recordings = new RecordingTable(edited);
    connect(recordings, &RecordingTable::moreWanted, this, &DataPane::moreWanted);
    add(columnOf({recordings}));
    herd_ = columnOf(
        {makeHeading(tr("The herd, as mean ± standard deviation")), table, rowOf({makeLabel(tr("Plot")), measure_})});
    add(herd_);
    add(distribution_, 1);

    QPushButton* open =
        makeButton(tr("Open a recording…"),
                   tr("A table, a tracker's file or a video. You can also drop one on the window"), "openRecording");
    QPushButton* settings =
        makeButton(tr("Import settings…"), tr("Columns, units, dogs and body parts, with a preview"), "importSettings");
    QPushButton* site = makeButton(tr("Fences or ground…"),
                                   tr("Open a GeoJSON, KML or shapefile of the fences, or a GeoTIFF of the ground. You "
                                      "can also drop them on the window"),
                                   "openSite");
    connect(site, &QPushButton::clicked, this, &DataPane::siteWanted);
    connect(open, &QPushButton::clicked, this, &DataPane::recordingWanted);
    connect(settings, &QPushButton::clicked, this, &DataPane::importSettingsWanted);
    addControls(tr("Recording"),
                {open,
                 new ParameterForm(edited, ParameterForm::among({"import.fps", "import.scale", "import.animal_length",
                                                                 "import.body_lengths"})),
                 implied_, new ParameterForm(edited, ParameterForm::among({"figure.marks"})), settings, site});
    connect(&edited, &Document::resultsChanged, this, &DataPane::showAnswer);
    connect(&edited.jobs(), &Jobs::changed, this, &DataPane::showAnswer);
    connect(&edited.recordings(), &Recordings::chosenChanged, this, &DataPane::showAnswer);
    DataPane::showSubject();
}

void DataPane::showSubject() {
    while (measures_->rowCount() > 0) measures_->removeRow(0);
    for (QWidget* part : std::initializer_list<QWidget*>{herd_, distribution_})
        part->setVisible(static_cast<bool>(document().shown()));
    showMeasure();
    showAnswer();
    if (const AnalysedRecording& subject = document().shown())
        for (const Fact& fact : factsOf(subject.analysis->group, subject.units()))
            measures_->addRow(makeLabel(QString::fromStdString(fact.label)),
                              makeLabel(QString::fromStdString(fact.text)));
}

std::string DataPane::whatIsMissing() const {
    if (document().study().hasOnlyTheSample() || document().evaluator().isFresh(readStage())) return {};
    const std::vector<RecordingEntry>& all = document().study().recordings;
    std::size_t ready = 0;
    for (const RecordingEntry& one : all) {
        const RecordingState state = document().recordings().stateOf(one);
        if (!state.failure.isEmpty())
            return fmt::format("There are no results until {} is mended or removed: {}", one.label(),
                               state.failure.toStdString());
        ready += state.recording ? 1 : 0;
    }
    if (ready == all.size()) return document().evaluation().failureOf(readStage()).toStdString();
    return fmt::format("{} of {} ready; {}", ready, counted(all.size(), "recording"),
                       document().jobs().current() != nullptr ? "meanwhile you can give the scale and the conditions."
                                                              : "press Update to go on.");
}

void DataPane::showAnswer() {
    const RecordingEntry* chosen = document().recordings().chosen();
    const auto own = chosen != nullptr ? document().recordings().stateOf(*chosen).recording
                                       : document().evaluator().fresh(readStage());
    implied_->setText(QString::fromStdString(own ? ScaleCheck::of(own->tracks).sentence(own->tracks.units) : ""));

    const AnalysedRecording& subject = document().shown();
    if (const std::string lack = whatIsMissing(); !lack.empty() || !subject) {
        answer().say(lack.empty() ? nothingAnalysed : lack);
        return;
    }
    if (std::exchange(described_.first, subject) != subject) described_.second = descriptionOf(subject);
    answer().say(described_.second, subject.warnings());
}

void DataPane::showMeasure() {
    if (document().shown())
        distribution_->setFigure(measureFigure(document().shown(), static_cast<std::size_t>(measure_->currentIndex())));
    else
        distribution_->setMessage({});
}

} // namespace drover
