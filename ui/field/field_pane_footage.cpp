#include "ui/field/field_pane.h"

#include <QAction>

namespace drover {

void FieldPane::connectFootage() {
    marker_ = new AnimalMarker(document_, *sides_[1].view);
    connect(marker_, &AnimalMarker::dragged, this, [this] {
        transport_->play->setChecked(false);
        draw();
    });
    connect(&document_.footage(), &FootageFrames::changed, this, &FieldPane::takeFootage, Qt::QueuedConnection);
    connect(&document_.footage(), &FootageFrames::frameWanted, this, [this](std::int64_t frame) {
        transport_->play->setChecked(false);
        if (untracked_) seek(static_cast<double>(frame));
    });
    connect(&document_.evaluation(), &Evaluation::advanced, this, &FieldPane::takeFootage);
    connect(&document_.recordings(), &Recordings::chosenChanged, this, &FieldPane::takeFootage);
    connect(&document_.recordings(), &Recordings::footageOpened, this, [this] { viewBar_->setShowing(Showing::real); });
}

const RecordingEntry* FieldPane::untrackedRecording() const {
    const Recordings& recordings = document_.recordings();
    const RecordingEntry* entry = recordings.chosen();
    if (entry == nullptr && marking_ == Marking::animals) entry = recordings.onView();
    for (const RecordingEntry& one : document_.study().recordings)
        if (entry == nullptr && !real_ && recordings.trackedSoFar(one)) entry = &one;
    if (entry == nullptr && !real_) entry = recordings.onView();
    if (entry == nullptr && !real_) entry = document_.study().recordings.data();
    if (entry == nullptr || entry->footage().empty()) return nullptr;
    if (!real_ || marking_ == Marking::animals || recordings.trackedSoFar(*entry)) return entry;
    const auto isOfIt = [&](const Recording* one) { return one->footage && one->footage->files == entry->footage(); };
    return std::ranges::any_of(real_->subject().recording->members(), isOfIt) ? nullptr : entry;
}

void FieldPane::takeFootage() {
    FootageFrames& footage = document_.footage();
    if (std::exchange(marking_, footage.marking()) != marking_ && marking_ == Marking::animals) {
        transport_->play->setChecked(false);
        viewBar_->setShowing(Showing::real);
    }
    const RecordingEntry* entry = untrackedRecording();
    soFar_ = entry != nullptr && marking_ != Marking::animals ? document_.recordings().trackedSoFar(*entry) : nullptr;
    const Files files = entry != nullptr ? entry->footage() : Files();
    const bool ends = std::exchange(untrackedFiles_, files) != files && untracked_;
    if (ends) untracked_.reset();
    if (entry != nullptr || !real_) footage.setFiles(files);
    const std::shared_ptr<const Still>& still = footage.still();
    const bool begins = still && entry != nullptr && !untracked_;
    // The same frame stays on view, though the two clocks differ.
    if (begins) {
        untracked_.emplace(*still, QString::fromStdString(entry->label()));
        recordedTime_ = static_cast<double>(still->number);
    }
    for (const Clip& clip :
         ends && !begins && still && real_ ? real_->subject().tracks().clips : std::span<const Clip>())
        if (const auto& link = real_->subject().recording->memberOf(clip).footage;
            link && link->files == footage.files())
            recordedTime_ = real_->timeOfFrame(clip, still->number).value_or(0);
    const bool changes = std::exchange(hadStill_, still != nullptr) != (still != nullptr) || begins || ends;
    changes && !liveLeads() ? arrange() : assignPlaybacks();
    draw();
}

void FieldPane::addFootage(Picture& picture) {
    FootageFrames& footage = document_.footage();
    const Clip* clip = picture.scene.clip;
    const FootageLink* link = clip != nullptr ? real_->subject().recording->memberOf(*clip).footage.get() : nullptr;
    if (untrackedFiles_.empty()) footage.setFiles(link != nullptr ? link->files : Files());
    if (link != nullptr ? link->files != footage.files() : !untracked_) return;
    const std::int64_t frame = picture.scene.moment.step;
    footage.want(soFar_ ? frame - (frame - soFar_->camera.firstFrame) % soFar_->every : frame);
    const std::shared_ptr<const Still>& still = footage.still();
    if (!still || (link != nullptr && !link->covers(still->number))) return;
    if (const auto time = link != nullptr ? real_->timeOfFrame(*clip, still->number) : std::nullopt)
        picture.scene = real_->sceneAt(*time, picture.options.trails);
    picture.footage = {still, link != nullptr ? transformOf(link->of(still->number)) : QTransform::fromScale(1, -1)};
    picture.footage.bodies = marker_->animals();
    picture.footage.bodiesAreMarked = footage.isMarkedOnView();
    for (const FrameMark& mark : footage.marks())
        if (mark.frame == static_cast<double>(still->number)) picture.footage.marks.push_back(mark.pixel);
    if (soFar_) {
        picture.footage.showTracked(*soFar_);
        picture.scene.note = tr("Frame %1, with the tracks so far").arg(still->number);
    } else if (marking_ == Marking::animals) {
        const QString found = still->found ? tr("Frame %1, as Drover finds it") : tr("Drover is searching frame %1…");
        picture.scene.note =
            (footage.isMarkedOnView() ? tr("Frame %1, as you have marked it") : found).arg(still->number);
    }
}

} // namespace drover
