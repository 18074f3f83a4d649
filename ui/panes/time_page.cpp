#include "ui/panes/time_page.h"

#include "analysis/figures/group_figures.h"
#include "analysis/figures/group_tables.h"
#include "analysis/figures/quality_figure.h"
#include "analysis/figures/time_figure.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace drover {
namespace {

/// A stretch for each clip that the frames reach into.
std::string withStretch(std::string typed, const std::string& name, const Tracks& tracks, std::size_t first,
                        std::size_t last) {
    for (std::size_t f = first; f <= last; f = tracks.clips[tracks.frames[f].clip].endFrame) {
        const Clip& clip = tracks.clips[tracks.frames[f].clip];
        const Range times{std::floor(1000 * tracks.frames[f].time) / 1000,
                          std::ceil(1000 * tracks.frames[std::min(last, clip.endFrame - 1)].time) / 1000};
        const Stretch stretch{name, times, tracks.clips.size() > 1 ? tracks.trials[clip.trial] : "",
                              tracks.clips.size() > tracks.trials.size() ? clip.name : ""};
        typed += (typed.empty() ? "" : "; ") + stretch.text();
    }
    return typed;
}

} // namespace

TimePage::TimePage(Document& edited)
    : BreakdownPage(edited, "stretchesSentence"), quantity_(new QComboBox),
      oneClip_(new QCheckBox(tr("Only the clip on view"))),
      plots_{new FigureView("timePlot"), new FigureView("dogTimePlot")}, name_(new QLineEdit(tr("grazing"))),
      mark_(makeButton(tr("Start here"), tr("Start a stretch at the playhead. Then go to its end, and press again"),
                       "markStretch")),
      differences_(new TableView("stretchDifferences", tr("The differences between the stretches"))),
      gallery_(new Gallery("stretchFigure")) {
    describe(*quantity_, "timeQuantity", tr("What is plotted against time"));
    describe(*oneClip_, "timeOneClip", tr("Plot the clip that is playing, and not all of them end to end"));
    describe(*name_, "stretchName", tr("The name of the next stretch. Those of one name are pooled"));
    for (const Quantity& one : quantitiesIn({}))
        if (one.name != "intercept" && one.name != "slope" && one.name != "dog_distance")
            quantity_->addItem(QString::fromStdString(one.label), QString::fromStdString(one.name));
    oneClip_->setChecked(true);
    differences_->setFixedHeight(190);
    connect(quantity_, &QComboBox::activated, this, &TimePage::showPlots);
    connect(oneClip_, &QCheckBox::toggled, this, &TimePage::showPlots);
    connect(mark_, &QPushButton::clicked, this, &TimePage::mark);
    connect(&edited, &Document::selectionChanged, this, &TimePage::showPlots);
    connect(&edited, &Document::momentShown, this, &TimePage::follow);
    add(rowOf({makeLabel(tr("Plot")), quantity_, oneClip_}));
    for (FigureView* plot : plots_) {
        plot->setToolTip(tr("Click to go to that moment"));
        connect(plot, &FigureView::clicked, this, [this](Vec2 point) {
            if (!times_.empty()) Q_EMIT document().momentWanted(std::clamp(point.x, 0.0, times_.back()));
        });
        add(plot, 1);
    }
    add(gallery_);
    add(differences_);
    addControls(tr("Mark a stretch"),
                {name_, mark_, new ParameterForm(edited, ParameterForm::among({"analysis.stretches"}))});
    TimePage::showBreakdown();
}

void TimePage::showBreakdown() {
    const std::vector<double> times = breakdown() ? playingTimes(breakdown()->data.tracks()) : std::vector<double>();
    if (std::exchange(times_, times) != times) start_.reset();
    if (!start_) mark_->setText(tr("Start here"));
    const bool compares = breakdown() && breakdown()->stretches.groups.size() > 1;
    answer().say(compares ? breakdown()->sentenceOn(breakdown()->stretches)
                          : "Mark stretches under two names, such as grazing and driving, to compare them.");
    gallery_->setVisible(compares);
    differences_->setVisible(compares);
    if (compares) {
        gallery_->showFigures(
            groupFigures(breakdown(), breakdown()->stretches, "stretch", MapFrame::herd, figureSettings()));
        differences_->showTable(differenceTable(*breakdown(), breakdown()->stretches));
    }
    showPlots();
}

std::size_t TimePage::frameNow() const {
    return static_cast<std::size_t>(std::ranges::upper_bound(times_.begin() + 1, times_.end(), now_ + 1e-7) -
                                    times_.begin()) -
           1;
}

void TimePage::showPlots() {
    plots_[1]->setVisible(!times_.empty() && breakdown()->data.analysis->group.summaryOf("dog_distance").count > 0);
    if (times_.empty()) {
        plots_[0]->setMessage(nothingAnalysed);
        return;
    }
    clip_ = oneClip_->isChecked() ? std::optional<std::size_t>(breakdown()->data.tracks().frames[frameNow()].clip)
                                  : std::nullopt;
    plots_[0]->setFigure(
        timeFigure(*breakdown(), quantity_->currentData().toString().toStdString(), clip_, selected()));
    plots_[1]->setFigure(timeFigure(*breakdown(), "dog_distance", clip_));
    for (FigureView* plot : plots_) plot->setPlayhead(now_);
}

void TimePage::follow(double time) {
    now_ = time;
    if (!isVisible() || times_.empty()) return;
    if (clip_ && *clip_ != breakdown()->data.tracks().frames[frameNow()].clip) showPlots();
    for (FigureView* plot : plots_) plot->setPlayhead(now_);
}

void TimePage::mark() {
    if (times_.empty()) return;
    const std::size_t now = frameNow();
    const std::optional<std::size_t> start = std::exchange(start_, start_ ? std::nullopt : std::optional(now));
    mark_->setText(start_ ? tr("End here") : tr("Start here"));
    if (!start) return;
    document().edit(tr("Mark a stretch"), [&](Study& study) {
        if (document().subject() != Subject::recording) throw Error("Stretches can be marked only in a recording.");
        study.assign(
            {{"analysis.stretches",
              withStretch(readSettings<GroupSettings>(study.settings).stretches, name_->text().trimmed().toStdString(),
                          breakdown()->data.tracks(), std::min(*start, now), std::max(*start, now))}});
    });
}

} // namespace drover
