#include "ui/panes/recording_table.h"

#include "analysis/measure/group_settings.h"
#include "analysis/recording/scale_check.h"
#include "analysis/stages/read_stage.h"
#include "analysis/study/read_entry.h"
#include "analysis/study/recording_list.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace drover {
namespace {

constexpr int conditionColumn = 2;
constexpr int mostRecordingsOnView = 8;

/// The trials of the study's data that come from that recording.
std::vector<std::string> trialsFrom(const Recording& data, const std::string& label) {
    std::vector<std::string> trials = data.tracks.trials;
    if (!data.pool.members.empty())
        std::erase_if(trials, [&](const std::string& trial) {
            return data.pool.members[data.pool.ofTrial.at(trial).member].name != label;
        });
    return trials;
}

std::string amountOf(double value, const std::string& unit) {
    return std::isnan(value) ? "" : rounded(value, 2) + ' ' + unit;
}

} // namespace

RecordingTable::RecordingTable(Document& document)
    : document_(document),
      table_(new TableView(
          "recordings",
          tr("The study's recordings. Click one to see it and to change its settings, or type in its condition"))),
      remove_(makeChange(tr("Remove"), tr("Take the chosen recording out of the study. Its files stay where they are"),
                         "removeRecording", removeRecording)),
      again_(makeButton(tr("Track again"), tr("Track the chosen flight from its start"), "trackAgain")),
      join_(makeChange(tr("Join to the one above"), tr("The camera split one flight into these videos"),
                       "joinRecording", joinToPrevious)),
      separate_(makeChange(tr("Separate"), tr("Each of its videos is a flight of its own"), "separateRecording",
                           separateVideos)) {
    QPushButton* more = makeButton(
        tr("Add…"), tr("Add flights or tables to the study. You can also drop them on the window"), "addRecordings");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(table_);
    column->addWidget(rowOf({more, remove_, again_, join_, separate_}));
    table_->setEditable(conditionColumn);

    Recordings& recordings = document.recordings();
    const auto labelAt = [this](int row) {
        return document_.study().recordings.at(static_cast<std::size_t>(row)).label();
    };
    connect(more, &QPushButton::clicked, this, &RecordingTable::moreWanted);
    connect(again_, &QPushButton::clicked, this, [this] {
        document_.redo(trackingStage(document_.recordings().chosen()->label()));
        document_.refresh();
    });
    connect(table_, &TableView::rowChosen, this, [&recordings, labelAt](int row) { recordings.choose(labelAt(row)); });
    connect(
        table_, &TableView::edited, this,
        [this, labelAt](int row, const QString& text) { giveCondition(labelAt(row), text.trimmed().toStdString()); },
        Qt::QueuedConnection);
    connect(&recordings, &Recordings::chosenChanged, this, &RecordingTable::showRecordings);
    connect(&document, &Document::resultsChanged, this, &RecordingTable::showRecordings);
    connect(&document.jobs(), &Jobs::changed, this, &RecordingTable::showRecordings, Qt::QueuedConnection);
    showRecordings();
}

QPushButton* RecordingTable::makeChange(const QString& text, const QString& help, const QString& name,
                                        void (*change)(Study&, const std::string&, const Recording*)) {
    QPushButton* button = makeButton(text, help, name);
    connect(button, &QPushButton::clicked, this, [this, text, change] {
        const Recordings& recordings = document_.recordings();
        document_.edit(text, [&](Study& study) { change(study, recordings.chosen()->label(), recordings.lastRead()); });
    });
    return button;
}

void RecordingTable::showRecordings() {
    const Recordings& recordings = document_.recordings();
    const std::vector<RecordingEntry>& all = document_.study().recordings;
    setVisible(!document_.study().hasOnlyTheSample());
    Table table{{"recording", "state", "condition", "animal_length", "speed"}};
    for (const RecordingEntry& one : all) {
        const RecordingState state = recordings.stateOf(one);
        const ScaleCheck check = state.recording ? ScaleCheck::of(state.recording->tracks) : ScaleCheck();
        const Units units = state.recording ? state.recording->tracks.units : Units();
        table.rows.push_back(
            {one.label() +
                 (one.isFootage() && one.files.size() > 1 ? " (" + counted(one.files.size(), "file") + ")" : ""),
             state.words.toStdString(), conditionOf(one), amountOf(check.bodyLength, units.length),
             amountOf(check.speed, units.length + '/' + units.time)});
    }
    if (std::exchange(rows_, table.rows) != table.rows) table_->showTable(std::move(table));
    table_->setFixedHeight(table_->horizontalHeader()->sizeHint().height() + 4 +
                           (std::min(static_cast<int>(all.size()), mostRecordingsOnView) + 1) *
                               table_->verticalHeader()->defaultSectionSize());

    const RecordingEntry* chosen = recordings.chosen();
    if (chosen == nullptr || all.size() == 1)
        table_->clearSelection();
    else if (const auto row = static_cast<int>(chosen - all.data()); !table_->selectionModel()->isRowSelected(row))
        table_->selectRow(row);
    const bool isFlight = chosen != nullptr && chosen->isFootage();
    enable(*remove_, chosen != nullptr);
    again_->setVisible(chosen != nullptr && needsTracking(*chosen));
    join_->setVisible(isFlight && chosen != all.data() && (chosen - 1)->isFootage() && chosen->files.size() == 1);
    separate_->setVisible(isFlight && chosen->files.size() > 1);
}

std::string RecordingTable::conditionOf(const RecordingEntry& entry) const {
    const Recording* read = document_.recordings().lastRead();
    if (read == nullptr || !document_.evaluator().isFresh(readStage())) {
        std::set<std::filesystem::path> folders;
        for (const RecordingEntry& one : document_.study().recordings)
            std::ranges::transform(one.files, std::inserter(folders, folders.end()), folderNameOf);
        const bool byFolder = folders.size() > 1 && folders.size() < document_.study().recordings.size();
        return byFolder && entry.text("import.condition").empty() ? folderNameOf(entry.files[0]).string()
                                                                  : entry.text("import.condition");
    }
    try {
        const TrialLabels conditions =
            conditionsOf(read->tracks, readSettings<GroupSettings>(document_.study().settings).conditions);
        std::vector<std::string> own;
        for (const std::string& trial : trialsFrom(*read, entry.label()))
            if (const std::string one = conditions.of(trial); !one.empty() && std::ranges::count(own, one) == 0)
                own.push_back(one);
        return joined(own);
    } catch (const UsageError&) {
        return entry.text("import.condition"); // the Trials page says what is wrong with the typed ones
    }
}

void RecordingTable::giveCondition(const std::string& label, const std::string& condition) {
    const Recording* read = document_.recordings().lastRead();
    document_.edit(tr("Set a condition"), [&](Study& study) {
        setOwn(*std::ranges::find(study.recordings, label, &RecordingEntry::label), "import.condition", condition);
        if (read == nullptr || !study.settings.contains("analysis.conditions")) return;
        TrialLabels typed =
            conditionsOf({.trials = read->tracks.trials}, readSettings<GroupSettings>(study.settings).conditions);
        for (const std::string& trial : trialsFrom(*read, label)) typed.ofTrial.erase(trial);
        study.assign({{"analysis.conditions", conditionsText(typed, read->tracks)}});
    });
}

QWidget* makeRecordingChooser(Document& document) {
    QComboBox* list = makeList("chosenRecording", QObject::tr("The recording that the settings below are for"));
    QWidget* shown = columnOf({makeHeading(QObject::tr("The settings below are for")), list});
    Recordings& recordings = document.recordings();
    const auto fill = [&document, &recordings, list, shown] {
        list->clear();
        list->addItem(QObject::tr("every recording"));
        for (const RecordingEntry& one : document.study().recordings) {
            list->addItem(QString::fromStdString(one.label()), QString::fromStdString(one.label()));
            if (&one == recordings.chosen()) list->setCurrentIndex(list->count() - 1);
        }
        shown->setVisible(document.study().recordings.size() > 1);
    };
    QWidget* holder = columnOf({shown});
    QObject::connect(list, &QComboBox::activated, list,
                     [&recordings, list] { recordings.choose(list->currentData().toString().toStdString()); });
    QObject::connect(&document, &Document::studyChanged, list, fill);
    QObject::connect(&recordings, &Recordings::chosenChanged, list, fill);
    fill();
    return holder;
}

} // namespace drover
