#include "ui/panes/quality_pane.h"

#include "analysis/clean/clean_settings.h"
#include "analysis/clean/id_edits.h"
#include "analysis/figures/quality_figure.h"
#include "analysis/figures/tables.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>
#include <algorithm>

namespace drover {

QualityPane::QualityPane(Document& document)
    : Pane(document), timeline_(new FigureView("quality")), tables_(new QTabWidget),
      flags_(new TableView("flags", tr("Gaps and suspect jumps. Choose one to go to it"))),
      leftOut_(new TableView("leftOut", tr("What was left out, and why"))), moment_(makeText("moment")),
      from_(new QLineEdit), edits_(makeText("edits")) {
    timeline_->setToolTip(tr("Click to go to that moment"));
    timeline_->setCursor(Qt::PointingHandCursor);
    timeline_->setMinimumHeight(180);
    connect(timeline_, &FigureView::clicked, this, [this](Vec2 point) { goToTime(point.x); });
    connect(flags_, &TableView::currentRowChanged, this, [this](int row) {
        if (row < 0) return;
        const Flag& flag = recording_.recording->flags[static_cast<std::size_t>(row)];
        ids_[0]->setText(QString::fromStdString(recording_.tracks().animals[flag.animal].id));
        goToFrame(flag.frame);
    });
    tables_->setObjectName("qualityTables");
    tables_->addTab(flags_, {});
    tables_->addTab(leftOut_, {});
    QPushButton* save = makeButton(tr("Export…"), tr("Save this table as CSV"), "exportQuality");
    tables_->setCornerWidget(save);
    connect(save, &QPushButton::clicked, this, [this] {
        if (!recording_) return;
        const bool flags = tables_->currentWidget() == flags_;
        Q_EMIT exportWanted(flags ? "flags" : "left_out",
                            flags ? flagTable(*recording_.recording) : leftOutTable(*recording_.recording));
    });

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(4);
    grid->addWidget(timeline_, 0, 0, 1, 2);
    grid->addWidget(tables_, 1, 0, 1, 2);
    grid->addWidget(makeHeading(tr("Cleaning (the file is never changed)")), 2, 0);
    grid->addWidget(makeHeading(tr("Mend ids")), 2, 1);
    grid->addWidget(new ParameterForm(document, ParameterForm::section("clean.")), 3, 0, Qt::AlignTop);
    grid->addWidget(makeIdEditor(), 3, 1, Qt::AlignTop);
    for (const int index : {0, 1}) {
        grid->setRowStretch(index, 1);
        grid->setColumnStretch(index, 1);
    }
    connect(&document, &Document::studyChanged, this, [this] {
        edits_->setText(QString::fromStdString(readSettings<CleanSettings>(this->document().study().settings).edits));
    });
    QualityPane::showSubject();
}

QWidget* QualityPane::makeIdEditor() {
    auto* editor = new QWidget;
    auto* form = new QFormLayout(editor);
    form->setContentsMargins({});
    form->setVerticalSpacing(3);
    form->addRow(moment_);
    const auto addLine = [&](QLineEdit* line, const char* name, const QString& label, const QString& help) {
        line->setObjectName(name);
        line->setAccessibleName(label);
        line->setToolTip(help);
        form->addRow(label, line);
    };
    addLine(from_, "editFrame", tr("From frame"), tr("The first frame that changes. A click on the plot fills it in"));
    addLine(ids_[0] = new QLineEdit, "editId", tr("Id"), tr("The id to cut or to swap"));
    addLine(ids_[1] = new QLineEdit, "editOther", tr("Other id"), tr("The id to swap it with"));
    auto* buttons = new QHBoxLayout;
    for (const bool swap : {true, false}) {
        QPushButton* button =
            swap ? makeButton(tr("Swap"), tr("From that frame on, the two animals take each other's ids"), "swapIds")
                 : makeButton(tr("Cut"), tr("From that frame on, the animal has a new id"), "cutId");
        connect(button, &QPushButton::clicked, this, [this, swap] { editIds(swap); });
        buttons->addWidget(button);
    }
    form->addRow(buttons);
    form->addRow(edits_);
    return editor;
}

void QualityPane::showSubject() {
    if (recording_ && recording_.recording == document().data().recording) return;
    recording_ = document().data();
    const Recording none;
    const Recording& recording = recording_ ? *recording_.recording : none;
    std::size_t leftOut = 0;
    for (const auto& [cause, count] : recording.leftOut.counts) leftOut += count;
    tables_->setTabText(0, tr("Flagged: %1").arg(QString::fromStdString(withCommas(recording.flags.size()))));
    tables_->setTabText(1, tr("Left out: %1").arg(QString::fromStdString(withCommas(leftOut))));
    flags_->showTable(flagTable(recording, TableView::mostRows));
    leftOut_->showTable(leftOutTable(recording));
    times_ = playingTimes(recording.tracks);
    if (frame_ >= times_.size()) frame_ = 0;
    moment_->setText(tr("Click the plot or a flag to go to a moment."));
    if (recording_)
        timeline_->setFigure(qualityFigure(recording_));
    else
        timeline_->setMessage(nothingAnalysed);
}

void QualityPane::goToTime(double time) {
    if (times_.empty()) return;
    const auto distance = [&](std::size_t frame) { return std::abs(times_[frame] - time); };
    std::size_t frame =
        std::min<std::size_t>(std::ranges::lower_bound(times_, time) - times_.begin(), times_.size() - 1);
    if (frame > 0 && distance(frame - 1) < distance(frame)) --frame;
    // A mark is a few pixels wide, and a click on it means its own frame.
    const std::vector<Flag>& flags = recording_.recording->flags;
    const auto flag = std::ranges::min_element(flags, {}, [&](const Flag& one) { return distance(one.frame); });
    goToFrame(flag != flags.end() && distance(flag->frame) < times_.back() / 150 ? flag->frame : frame);
}

void QualityPane::goToFrame(std::size_t frame) {
    frame_ = frame;
    const Frame& at = recording_.tracks().frames[frame];
    moment_->setText(tr("At %1.").arg(QString::fromStdString(placeOf(recording_.tracks(), at, {}))));
    from_->setText(QString::number(at.number));
    Q_EMIT document().momentWanted(times_[frame]);
}

void QualityPane::editIds(bool swap) {
    document().edit(swap ? tr("Swap ids") : tr("Cut id"), [&](Study& study) {
        bool whole = false;
        IdEdit edit{ids_[0]->text().trimmed().toStdString(), swap ? ids_[1]->text().trimmed().toStdString() : "",
                    from_->text().toLongLong(&whole)};
        if (!recording_ || !whole) throw Error("Give the frame from which the ids change, or click the plot.");
        const Tracks& tracks = recording_.tracks();
        for (const std::string& id : {edit.id, swap ? edit.other : edit.id})
            if (id.empty() || std::ranges::count(tracks.animals, id, &Animal::id) == 0)
                throw Error("The recording has no id " + inQuotes(id) + ".");
        if (tracks.clips.size() > 1) {
            const Clip& clip = tracks.clips[tracks.frames[frame_].clip];
            edit.trial = tracks.trials[clip.trial];
            edit.clip = clip.name;
        }
        study.assign({{"clean.edits", withEdit(readSettings<CleanSettings>(study.settings).edits, edit), {}}});
    });
}

} // namespace drover
