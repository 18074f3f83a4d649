#include "ui/panes/quality_pane.h"

#include "analysis/clean/clean_settings.h"
#include "analysis/figures/quality_figure.h"
#include "analysis/figures/tables.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QGridLayout>
#include <QLabel>
#include <QTabWidget>
#include <algorithm>

namespace drover {

QualityPane::QualityPane(Document& document)
    : Pane(document), timeline_(new FigureView("quality")), tables_(new QTabWidget),
      flags_(new TableView("flags", tr("Gaps and suspect jumps. Choose one to go to it"))),
      leftOut_(new TableView("leftOut", tr("What was left out, and why"))), moment_(makeText("moment")),
      edits_(makeText("edits")) {
    timeline_->setToolTip(tr("Click to go to that moment"));
    timeline_->setCursor(Qt::PointingHandCursor);
    timeline_->setMinimumHeight(180);
    connect(timeline_, &FigureView::clicked, this, [this](Vec2 point) { goToTime(point.x); });
    connect(flags_, &TableView::currentRowChanged, this, [this](int row) {
        if (row < 0) return;
        const Flag& flag = recording_.recording->flags[static_cast<std::size_t>(row)];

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
    grid->addWidget(makeHeading(tr("Edits of the tracks")), 2, 1);
    grid->addWidget(new ParameterForm(document, ParameterForm::section("clean.")), 3, 0, Qt::AlignTop);
    auto* notes = new QVBoxLayout;
    notes->addWidget(moment_);
    notes->addWidget(edits_, 1, Qt::AlignTop);
    grid->addLayout(notes, 3, 1);
    for (const int index : {0, 1}) {
        grid->setRowStretch(index, 1);
        grid->setColumnStretch(index, 1);
    }
    connect(&document, &Document::studyChanged, this, [this] {
        edits_->setText(QString::fromStdString(readSettings<CleanSettings>(this->document().study().settings).edits));
    });
    QualityPane::showSubject();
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

    moment_->setText(
        tr("Click the plot or a flag to go to a moment. Then click an animal in the view to mend its track."));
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

    const Frame& at = recording_.tracks().frames[frame];
    moment_->setText(tr("At %1.").arg(QString::fromStdString(placeOf(recording_.tracks(), at, {}))));

    Q_EMIT document().momentWanted(times_[frame]);
}

} // namespace drover
