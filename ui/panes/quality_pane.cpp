#include "ui/panes/quality_pane.h"

#include "analysis/clean/clean_settings.h"
#include "analysis/figures/quality_figure.h"
#include "analysis/figures/tables.h"
#include "core/base/text.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QLabel>
#include <QTabWidget>
#include <algorithm>

namespace drover {

QualityPane::QualityPane(Document& document)
    : Pane(document, "qualityAnswer"), timeline_(new FigureView("quality")), tables_(new QTabWidget),
      flags_(new TableView("flags", tr("Gaps and suspect jumps. Choose one to go to it"))),
      leftOut_(new TableView("leftOut", tr("What was left out, and why"))), moment_(makeText("moment")),
      edits_(new EditTable(document)) {
    timeline_->setToolTip(tr("Click to go to that moment"));
    timeline_->setCursor(Qt::PointingHandCursor);
    connect(timeline_, &FigureView::clicked, this, [this](Vec2 point) { goToTime(point.x); });
    connect(flags_, &TableView::currentRowChanged, this, [this](int row) {
        if (row < 0) return;
        goToFlag(recording_.recording->flags[static_cast<std::size_t>(row)]);
    });
    tables_->setObjectName("qualityTables");
    tables_->addTab(flags_, {});
    tables_->addTab(leftOut_, {});
    tables_->addTab(edits_, edits_->title());
    connect(edits_, &EditTable::changed, this, [this] { tables_->setTabText(2, edits_->title()); });
    QPushButton* save = makeButton(tr("Export…"), tr("Save this table as CSV"), "exportQuality");
    tables_->setCornerWidget(save);
    connect(save, &QPushButton::clicked, this, [this] {
        if (!recording_) return;
        if (tables_->currentWidget() == edits_) {
            Q_EMIT exportWanted("edits", edits_->table());
            return;
        }
        const bool flags = tables_->currentWidget() == flags_;
        Q_EMIT exportWanted(flags ? "flags" : "left_out",
                            flags ? flagTable(*recording_.recording) : leftOutTable(*recording_.recording));
    });

    add(timeline_, 1);
    add(moment_);
    add(tables_, 1);
    addControls(tr("Cleaning"), {new ParameterForm(document, ParameterForm::section("clean."))});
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

    const auto [gaps, jumps] = countFlags(recording);
    const std::string found =
        gaps + jumps == 0 ? "No track has a gap or a suspect jump."
                          : "The tracks have " + counted(gaps, "gap") + " and " + counted(jumps, "suspect jump") + ".";
    answer().say(recording_ ? found + " What is flagged stays in the analysis, unless you clean or mend it. " +
                                  counted(leftOut, "row") +
                                  " could not be used at all. Cleaning and mending never change the file."
                            : nothingAnalysed);
    moment_->setText(
        tr("Click the plot to go to a moment, or a flag to select its animal. Then mend its track in the view."));
    if (recording_)
        timeline_->setFigure(qualityFigure(recording_));
    else
        timeline_->setMessage({});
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
    if (flag != flags.end() && distance(flag->frame) < times_.back() / 150)
        goToFlag(*flag);
    else
        goToFrame(frame);
}

void QualityPane::goToFlag(const Flag& flag) {
    goToFrame(flag.frame);
    document().goTo(flag.frame, flag.animal);
}

void QualityPane::goToFrame(std::size_t frame) {
    const Frame& at = recording_.tracks().frames[frame];
    moment_->setText(tr("At %1.").arg(QString::fromStdString(placeOf(recording_.tracks(), at, {}))));

    Q_EMIT document().momentWanted(times_[frame]);
}

} // namespace drover
