#include "ui/panes/teaching_panel.h"

#include "analysis/stages/read_stage.h"
#include "analysis/video/teaching/corrections.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"
#include "ui/field/animal_marker.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <set>

namespace drover {
namespace {

constexpr const char* teachingTask = "teach the detector";

} // namespace

TeachingPanel::TeachingPanel(Document& document)
    : document_(document),
      mark_(makeButton(tr("Mark the animals"),
                       tr("Correct what Drover finds in a few frames, so that it can learn from them"), "teachMark")),
      accept_(makeButton(tr("All is right"), tr("Take this frame as marked, with no change"), "teachAccept")),
      forgetFrame_(makeButton(tr("Unmark"), tr("Do not learn from this frame"), "teachUnmark")),
      next_(makeButton(tr("Next marked"), tr("Go to the next frame that you have marked"), "teachNext")),
      teach_(makeButton(tr("Learn from my marks"),
                        tr("Teach the detector from every marked frame of the study, and track again"), "teach")),
      everyFlight_(new QCheckBox(tr("Use it for every flight of the study"))), state_(makeText("teachState")) {
    mark_->setCheckable(true);
    describe(*everyFlight_, "teachEveryFlight", tr("Otherwise it is used for the flights that have marks"));
    everyFlight_->setChecked(true);
    QLabel* how = makeText();
    how->setText(tr("Make about five different frames wholly right. Click a false find to take it away, and a missed "
                    "animal to add it. Drag from tail to head to set its axis and size. Hold Shift for the dog. The "
                    "wheel zooms, and the right button pans."));
    QPushButton* clear =
        makeButton(tr("Remove all"), tr("Take every mark out of this frame, and start afresh"), "teachClear");
    tools_ = columnOf({how, rowOf({accept_, clear, forgetFrame_, next_})});
    QPushButton* save = makeButton(tr("Save the detector…"),
                                   tr("Save what it learned as a file, for video.model in other studies"), "teachSave");
    QPushButton* forget =
        makeButton(tr("Forget it"), tr("Go back to the built-in detectors. The marks stay"), "teachForget");
    ofTaught_ = rowOf({save, forget});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (QWidget* widget :
         std::initializer_list<QWidget*>{rowOf({mark_, teach_}), tools_, everyFlight_, state_, ofTaught_})
        column->addWidget(widget);

    connect(mark_, &QPushButton::toggled, this, &TeachingPanel::markingChanged);
    connect(accept_, &QPushButton::clicked, this,
            [this] { markFrameOnView(document_, tr("Mark a frame"), document_.footage().animalsOnView()); });
    connect(clear, &QPushButton::clicked, this,
            [this] { markFrameOnView(document_, tr("Remove the marks"), std::vector<Body>()); });
    connect(forgetFrame_, &QPushButton::clicked, this,
            [this] { markFrameOnView(document_, tr("Unmark a frame"), std::nullopt); });
    connect(next_, &QPushButton::clicked, this, &TeachingPanel::goToNextMarked);
    connect(teach_, &QPushButton::clicked, this, &TeachingPanel::teach);
    connect(save, &QPushButton::clicked, this, [this] {
        if (const RecordingEntry* shown = document_.recordings().onView())
            Q_EMIT saveWanted(taughtFileText(shown->text("video.taught"), shown->text("video.teaching")));
    });
    connect(forget, &QPushButton::clicked, this, [this] {
        proposal_.clear();
        if (const RecordingEntry* shown = document_.recordings().onView())
            document_.recordings().edit(tr("Forget the teaching"), shown->label(), [](RecordingEntry& one) {
                for (const char* key : {"video.taught", "video.teaching"}) one.settings.erase(key);
            });
    });
    connect(&document.footage(), &FootageFrames::changed, this, &TeachingPanel::showState);
    connect(&document.jobs(), &Jobs::changed, this, &TeachingPanel::showState);
    showState();
}

bool TeachingPanel::isMarking() const {
    return mark_->isChecked();
}

void TeachingPanel::stopMarking() {
    proposal_.clear();
    mark_->setChecked(false);
}

void TeachingPanel::showState() {
    const FootageFrames& footage = document_.footage();
    const RecordingEntry* shown = document_.recordings().onView();
    const std::size_t frames = framesMarkedBy(footage.animalMarks()).size();
    const bool isBusy = document_.jobs().busy(teachingTask);
    enable(*mark_, shown != nullptr && shown->isFootage());
    enable(*teach_, frames > 0 && !isBusy);
    enable(*accept_, !footage.isMarkedOnView() && footage.animalsOnView());
    enable(*forgetFrame_, footage.isMarkedOnView());
    enable(*next_, frames > 0);
    tools_->setVisible(isMarking());
    everyFlight_->setVisible(isMarking() &&
                             std::ranges::count_if(document_.study().recordings, &RecordingEntry::isFootage) > 1);
    ofTaught_->setVisible(shown != nullptr && shown->settings.contains("video.taught"));
    QStringList said;
    if (frames > 0) said.append(tr("You have marked %1.").arg(QString::fromStdString(counted(frames, "frame"))));
    if (isBusy) said.append(tr("Drover is learning, which takes about half a minute."));
    if (!isBusy && shown != nullptr) said << QString::fromStdString(shown->text("video.teaching")) << proposal_;
    state_->setText(said.join(' ').simplified());
    state_->setVisible(!state_->text().isEmpty());
}

void TeachingPanel::goToNextMarked() {
    const std::set<std::int64_t> frames = framesMarkedBy(document_.footage().animalMarks());
    if (frames.empty() || !document_.footage().still()) return;
    const auto next = frames.upper_bound(document_.footage().still()->number);
    Q_EMIT document_.footage().frameWanted(next != frames.end() ? *next : *frames.begin());
}

void TeachingPanel::teach() {
    const RecordingEntry* shown = document_.recordings().onView();
    if (shown == nullptr) return;
    std::vector<MarkedFootage> footage;
    for (const RecordingEntry& one : document_.study().recordings) {
        if (!one.isFootage() || !one.settings.contains("video.marks")) continue;
        footage.insert(&one == shown ? footage.begin() : footage.end(),
                       {one.files, readSettings<VideoSettings>(one.settings).marks});
        document_.jobs().cancel(trackingStage(one.label()).name); // which is about to be out of date
    }
    document_.jobs().start(teachingTask, [this, footage, label = shown->label()](Progress& progress) {
        return [this, label, correction = teachFromFrames(footage, progress)] { take(correction, label); };
    });
}

void TeachingPanel::take(const Correction& correction, const std::string& label) {
    const Teaching& teaching = correction.teaching;
    const RecordingEntry* shown = document_.recordings().onView();
    const bool proposes = correction.leastSure && isMarking() && shown != nullptr && shown->label() == label;
    proposal_ = proposes ? tr("It is least sure of frame %1. If that is wrong, correct it and let it learn again.")
                               .arg(*correction.leastSure)
                         : "";
    document_.edit(tr("Teach the detector"), [&](Study& study) {
        for (RecordingEntry& one : study.recordings) {
            if (!one.isFootage() || !(everyFlight_->isChecked() || one.settings.contains("video.marks"))) continue;
            for (const char* key : {"video.model", "video.method", "video.taught"}) one.settings.erase(key);
            if (!teaching.changesNothing) one.settings["video.taught"] = teaching.taught;
            one.settings["video.teaching"] = teaching.sentences();
        }
    });
    document_.refresh();
    if (proposes) Q_EMIT document_.footage().frameWanted(*correction.leastSure);
}

} // namespace drover
