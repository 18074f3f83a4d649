#include "ui/panes/video_pane.h"

#include "analysis/import/tables/import_settings.h"
#include "analysis/recording/scale_check.h"
#include "analysis/study/facts.h"
#include "analysis/study/mending.h"
#include "analysis/study/read_entry.h"
#include "analysis/study/recording_list.h"
#include "analysis/study/recordings_table.h"
#include "core/base/text.h"
#include "core/space/shapes.h"
#include "ui/controls/parameter_form.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QHideEvent>
#include <QLineEdit>
#include <algorithm>

namespace drover {

VideoPane::VideoPane(Document& edited)
    : Page(edited, "videoNote"), teaching_(new TeachingPanel(edited)), click_(new QComboBox), metres_(new QLineEdit),
      preview_(new QCheckBox(tr("Circle the animals found here"))) {
    auto* map = new QCheckBox(tr("With the deviation map"));
    describe(*click_, "videoClick", tr("What a click on the footage marks"));
    describe(*metres_, "videoMetres",
             tr("The ruler's length in metres, or the width and the height of the rectangle. Enter applies it"));
    describe(*preview_, "videoPreview", tr("Circle the animals that the present settings find in the frame on view"));
    describe(*map, "videoMap", tr("Lay the deviation map on the ground of the exported clip"));
    click_->addItems({tr("nothing"), tr("the dog"), tr("2 corners of the region"), tr("2 ends of a ruler"),
                      tr("4 corners of a rectangle")});
    click_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    metres_->setPlaceholderText(tr("such as 10, or 10, 6 for two sides"));
    QPushButton* clear =
        makeButton(tr("Clear the scale and region"), tr("Forget the region and the scale"), "videoClear");
    QPushButton* save = makeButton(tr("Export clip…"), tr("Save the footage with its tracks as MP4"), "videoExport");

    auto* marking = new QWidget;
    QFormLayout* form = addForm(*marking);
    form->addRow(tr("A click marks"), click_);
    form->addRow(tr("Metres between the marks"), metres_);
    QLabel* how = makeText();
    how->setText(tr("To get metres, give the length of an animal on the Recording page, or click the two ends of "
                    "something whose length you know. If the camera is tilted, click the "
                    "corners of a rectangle."));
    for (QWidget* widget : std::initializer_list<QWidget*>{
             makeHeading(tr("Teach it your animals")), teaching_, makeHeading(tr("The scale, the region and the dog")),
             how, marking, rowOf({clear}), makeHeading(tr("A clip with the tracks")), rowOf({save, map})})
        add(widget);
    addControls(tr("Tracking"), {new ParameterForm(edited, ParameterForm::section("video.")), preview_});

    connect(preview_, &QCheckBox::toggled, this, &VideoPane::takeStudy);
    connect(click_, &QComboBox::currentIndexChanged, this, [this] {
        clicks_.clear();
        if (click_->currentIndex() != 0) teaching_->stopMarking();
        takeStudy();
    });
    connect(teaching_, &TeachingPanel::markingChanged, this, [this] {
        if (teaching_->isMarking()) click_->setCurrentIndex(0);
        takeStudy();
    });
    connect(metres_, &QLineEdit::returnPressed, this, &VideoPane::takeMeasures);
    connect(save, &QPushButton::clicked, this, [this, map] { Q_EMIT exportWanted(map->isChecked()); });
    connect(clear, &QPushButton::clicked, this, [this] {
        clicks_.clear();
        if (const RecordingEntry* shown = document().recordings().onView())
            document().recordings().edit(tr("Clear the marks"), shown->label(), [](RecordingEntry& one) {
                for (const char* key : {"video.examples", "video.region", "video.ruler", "video.ground_points"})
                    one.settings.erase(key);
            });
        takeStudy();
    });
    connect(&edited.footage(), &FootageFrames::marked, this, &VideoPane::takeClick);
    connect(&edited.footage(), &FootageFrames::changed, this, &VideoPane::showNote);
    connect(&edited.footage(), &FootageFrames::failed, this,
            [this](const QString& message) { answer().say(message.toStdString()); });
    connect(&edited.footage(), &FootageFrames::changed, this, [this] {
        if (std::exchange(marked_, document().footage().files()) == document().footage().files()) return;
        clicks_.clear();
        takeStudy();
    });
    connect(&edited, &Document::resultsChanged, this, &VideoPane::takeStudy);
    connect(&edited, &Document::resultsChanged, this, &VideoPane::showNote);
    connect(&edited.evaluation(), &Evaluation::advanced, this, &VideoPane::showNote);
    showNote();
}

void VideoPane::hideEvent(QHideEvent* event) {
    if (event->spontaneous()) return;
    // A click selects an animal again.
    click_->setCurrentIndex(0);
    teaching_->stopMarking();
}

Settings VideoPane::settingsOnView() const {
    const RecordingEntry* shown = document().recordings().onView();
    return shown != nullptr ? shown->settings : Settings();
}

void VideoPane::mark(const std::string& key, const Value& value) {
    if (const RecordingEntry* shown = document().recordings().onView())
        document().recordings().edit(tr("Mark the footage"), shown->label(),
                                     [&](RecordingEntry& one) { setOwn(one, key, value); });
}

void VideoPane::takeStudy() {
    const auto settings = readSettings<VideoSettings>(settingsOnView());
    std::vector<FrameMark> marks = clicks_;
    marks.insert(marks.end(), settings.examples.begin(), settings.examples.end());
    for (const GroundPoint& point : settings.groundPoints) marks.push_back(point.mark);
    if (const Ruler& ruler = settings.ruler; ruler.exists())
        marks.insert(marks.end(), {{ruler.frame, ruler.pixels.from}, {ruler.frame, ruler.pixels.to}});
    const RecordingEntry* shown = document().recordings().onView();
    const bool previews = shown != nullptr && (preview_->isChecked() || teaching_->isMarking());
    document().footage().setPreview(previews ? std::optional(trackedPartOf(*shown).settings) : std::nullopt);
    const Marking points =
        static_cast<Click>(click_->currentIndex()) != Click::nothing ? Marking::points : Marking::nothing;
    document().footage().setMarks(std::move(marks), settings.marks, teaching_->isMarking() ? Marking::animals : points);
}

void VideoPane::showNote() {
    const std::shared_ptr<const Still>& still = document().footage().still();
    const RecordingEntry* shown = document().recordings().onView();
    const RecordingState state = shown != nullptr ? document().recordings().stateOf(*shown) : RecordingState();
    if (still && still->found) {
        answer().say(fmt::format("These settings find {} in frame {}. {}", counted(still->found->size(), "animal"),
                                 still->number, still->note));
    } else if (teaching_->isMarking()) {
        answer().say("Drover is searching this frame. The first one takes some seconds.");
    } else if (shown != nullptr && !state.recording) {
        const bool isUnderWay = document().recordings().trackedSoFar(*shown) != nullptr;
        answer().say(state.failure.isEmpty()
                         ? shown->label() +
                               (isUnderWay ? " is being tracked." : " is not yet tracked with these settings.")
                         : state.failure.toStdString());
    } else if (const Warning* doubt = shown != nullptr ? state.recording->doubt() : nullptr) {
        answer().say(doubt->text, {{doubt->code, "Press “Mark the animals” to see what it finds, and to teach it."}});
    } else if (shown != nullptr) {
        const Recording& recording = *state.recording;
        answer().say(fmt::format("Up to {} were found at once in {}. Check in the view that the marks sit on them. {} "
                                 "{}\n\nRead as: {}.",
                                 counted(mostAtOnce(recording.tracks), "animal"), shown->label(),
                                 ScaleCheck::of(recording.tracks).sentence(recording.tracks.units),
                                 flightSentence(recording), joined(recording.understood, "; ")),
                     recording.warnings);
    } else {
        answer().say("Drop overhead videos, or folders of them or of images, on the window to track them. Drop one "
                     "video together with another "
                     "tracker's file to see and mend those tracks.");
    }
}

void VideoPane::takeClick(FrameMark point) {
    const auto kind = static_cast<Click>(click_->currentIndex());
    if (kind == Click::dog) {
        markDog(point);
    } else {
        if (clicks_.size() == (kind == Click::groundPoints ? 4U : 2U) ||
            (!clicks_.empty() && clicks_[0].frame != point.frame))
            clicks_.clear();
        clicks_.push_back(point);
        takeMeasures();
    }
    takeStudy();
}

void VideoPane::takeMeasures() {
    std::vector<double> metres;
    const auto kind = static_cast<Click>(click_->currentIndex());
    // A ruler has one length, so its comma is a decimal one.
    const std::string text = (kind == Click::ruler ? metres_->text().replace(',', '.') : metres_->text()).toStdString();
    for (const std::string_view part : split(text, ',')) metres.push_back(parseNumber(trimmed(part)).value_or(missing));
    const std::vector<FrameMark> c = clicks_;
    if (c.size() != (kind == Click::groundPoints ? 4U : 2U)) return;
    if (kind == Click::region) {
        mark("video.region", toRows(Area{{c[0].pixel, c[1].pixel}}));
    } else if (metres.size() != c.size() / 2 || !std::ranges::all_of(metres, [](double value) { return value > 0; })) {
        metres_->setFocus();
        Q_EMIT document().failed(kind == Click::ruler ? tr("Type the distance in metres, and press Enter.")
                                                      : tr("Type the metres from the first corner to the second, and "
                                                           "from the second to the third, and press Enter."));
    } else if (kind == Click::ruler) {
        mark("video.ruler", toRows(Ruler{c[0].frame, {c[0].pixel, c[1].pixel}, metres[0]}));
    } else {
        // Clockwise on the screen, whose y points down, is clockwise on the ground too.
        const double north = cross(c[1].pixel - c[0].pixel, c[2].pixel - c[1].pixel) > 0 ? -metres[1] : metres[1];
        const std::vector<GroundPoint> points{
            {c[0], {0, 0}}, {c[1], {metres[0], 0}}, {c[2], {metres[0], north}}, {c[3], {0, north}}};
        mark("video.ground_points", toRows(points));
    }
}

void VideoPane::markDog(FrameMark mark) {
    if (document().dataIsStale()) return;
    const AnalysedRecording subject = document().data();
    const Tracks& tracks = subject.tracks();
    const auto number = std::llround(mark.frame);
    for (const Clip& clip : tracks.clips) {
        const FootageLink* link = subject.recording->memberOf(clip).footage.get();
        const Frame* frame = tracks.findFrame(clip, number);
        if (link == nullptr || link->files != marked_ || frame == nullptr || !tracks.hasIdentities ||
            !link->covers(number))
            continue;
        const Vec2 point = link->groundOf(number, mark.pixel);
        const auto rows = std::span(tracks.position).subspan(frame->begin, frame->end - frame->begin);
        const auto nearest =
            std::ranges::min_element(rows, {}, [&](Vec2 position) { return length(position - point); }) - rows.begin();
        const TrackEdit edit{TrackEdit::Verb::dog, {tracks.animals[tracks.animal[frame->begin + nearest]].id}};
        document().edit(tr("Mark the dog"), [&](Study& study) { addEdit(study, *subject.recording, clip, edit); });
        return;
    }
}

} // namespace drover
