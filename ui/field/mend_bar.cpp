#include "ui/field/mend_bar.h"

#include "analysis/clean/clean_settings.h"
#include "analysis/figures/quality_figure.h"
#include "analysis/study/mending.h"
#include "analysis/study/read_entry.h"
#include "core/base/text.h"
#include "ui/controls/widgets.h"

#include <fmt/format.h>

#include <QAction>
#include <QApplication>
#include <QHBoxLayout>
#include <QMouseEvent>
#include <algorithm>

namespace drover {

MendBar::MendBar(Document& document, FieldView& view) : document_(document), view_(view) {
    using Verb = TrackEdit::Verb;
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 0, 2, 0);
    row->setSpacing(0);
    const auto addTool = [&](const char* name, const QString& text, const QKeySequence& keys, const QString& help,
                             const std::function<void()>& act) {
        auto* action = new QAction(text, this);
        row->addWidget(makeToolButton(action, QString("mend.") + name, keys, help));
        connect(action, &QAction::triggered, this, act);
        return action;
    };
    previous_ = addTool("previous", tr("Previous"), Qt::SHIFT | Qt::Key_F3,
                        tr("Go to the doubtful moment before this one"), [this] { goToDoubt(false); });
    next_ = addTool("next", tr("Next doubt"), Qt::Key_F3,
                    tr("Go to the next jump or gap, or to where a track begins or ends"), [this] { goToDoubt(true); });
    merge_ = addTool("merge", tr("Merge"), {},
                     tr("The two selected tracks are one animal, and take the id of the first"), [this] {
                         make(tr("Merge tracks"), {Verb::merge, {selected_[0]}, {selected_[1]}}, true);
                         document_.select({selected_[0]});
                     });
    swap_ = addTool("swap", tr("Swap"), {}, tr("From this frame on, the two selected animals take each other's ids"),
                    [this] { make(tr("Swap ids"), {Verb::swap, {selected_[0]}, {selected_[1]}}); });
    split_ = addTool("split", tr("Split"), {}, tr("From this frame on, the selected animal has a new id"),
                     [this] { make(tr("Split a track"), {Verb::cut, {selected_[0]}}); });
    removePoint_ = addTool("delete", tr("Delete"), {}, tr("Take the selected animal out of this frame"),
                           [this] { make(tr("Delete a point"), {Verb::remove, {selected_[0]}}); });
    removeTrack_ =
        addTool("deleteTrack", tr("Delete track"), {}, tr("Take the selected animal out of every frame"), [this] {
            make(tr("Delete a track"), {Verb::remove, {selected_[0]}}, true);
            document_.select({});
        });
    add_ = addTool("add", tr("Add"), {},
                   tr("A click puts the selected animal there, or a new one if that is in the frame already"),
                   [this] { Q_EMIT selectionChanged(); });
    add_->setCheckable(true);
    row->addStretch();
    view.installEventFilter(this);
    connect(&document.recordings(), &Recordings::opened, this, [this] { document_.select({}); });
    connect(&document, &Document::studyChanged, this, [this] {
        // Tracking or joining anew gives the ids of footage to other animals.
        std::vector<Settings> now;
        for (const RecordingEntry& one : document_.study().recordings) {
            if (!one.isFootage()) continue;
            Settings& own = now.emplace_back(trackedPartOf(one).settings);
            std::ranges::copy_if(one.settings, std::inserter(own, own.end()),
                                 [](const auto& setting) { return isAmong(setting.first, "video.count video.gap"); });
        }
        if (std::exchange(idsRestOn_, now) != now) document_.select({});
    });
    connect(&document, &Document::selectionChanged, this, &MendBar::showSelection);
    showSelection();
}

QString MendBar::hint() const {
    if (add_->isChecked()) return tr("Click where the animal is");
    if (selected_.size() != 1)
        return selected_.empty() ? QString()
                                 : tr("Selected: %1").arg(QString::fromStdString(joined(selected_, " and ")));
    return tr("Selected: %1. Drag it, or Shift+click a second").arg(QString::fromStdString(selected_[0]));
}

void MendBar::showSelection() {
    for (QAction* action : {merge_, swap_}) action->setEnabled(selected_.size() == 2);
    for (QAction* action : {split_, removePoint_, removeTrack_}) action->setEnabled(selected_.size() == 1);
    Q_EMIT selectionChanged();
}

const Scene::Tracked* MendBar::animalAt(QPointF pixel) const {
    const Camera camera = view_.camera();
    const Vec2 point = camera.toGround(pixel);
    const Scene::Tracked* nearest = nullptr;
    double least = std::max(12 / camera.zoom, view_.picture().backdrop.bodyLength / 2);
    for (const Scene::Tracked& one : view_.picture().scene.tracked) {
        if (one.id.empty() || length(one.position - point) >= least) continue;
        least = length(one.position - point);
        nearest = &one;
    }
    return nearest;
}

bool MendBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr) return false;
    if (event->type() == QEvent::MouseMove) return !dragged_.empty();
    if (mouse->button() != Qt::LeftButton) return false;
    if (event->type() != QEvent::MouseButtonRelease) {
        pressed_ = mouse->position();
        const Scene::Tracked* held =
            isVisible() && document_.footage().marking() == Marking::nothing ? animalAt(pressed_) : nullptr;
        dragged_ = held != nullptr && std::ranges::count(selected_, held->id) > 0 ? held->id : "";
        if (held != nullptr) Q_EMIT touched();
        return false;
    }
    const std::string held = std::exchange(dragged_, {});
    if ((mouse->position() - pressed_).manhattanLength() < QApplication::startDragDistance() / 2.0)
        takeClick(mouse->position(), (mouse->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier)) != 0);
    else if (!held.empty())
        make(tr("Move a point"),
             {.verb = TrackEdit::Verb::move, .one = {held}, .place = view_.camera().toGround(mouse->position())});
    return false;
}

void MendBar::takeClick(QPointF pixel, bool extends) {
    const Vec2 ground = view_.camera().toGround(pixel);
    if (const auto& still = view_.picture().footage.still; still && document_.footage().marking() == Marking::points) {
        const Vec2 at = view_.picture().footage.pixelOf(ground);
        if (Range{0, still->width - 1.0}.contains(at.x) && Range{0, still->height - 1.0}.contains(at.y))
            Q_EMIT document_.footage().marked({static_cast<double>(still->number), at});
    } else if (isVisible() && add_->isChecked()) {
        addAt(ground);
    } else if (const Scene::Tracked* one = animalAt(pixel); one == nullptr) {
        document_.select({});
    } else {
        document_.select(extends && !selected_.empty() && selected_.back() != one->id
                             ? std::vector{selected_.back(), one->id}
                             : std::vector{one->id});
    }
}

void MendBar::addAt(Vec2 ground) {
    const bool continues = selected_.size() == 1 &&
                           std::ranges::count(view_.picture().scene.tracked, selected_[0], &Scene::Tracked::id) == 0;
    const std::string id = continues
                               ? selected_[0]
                               : PieceNames(document_.data().tracks()).after(view_.picture().scene.idPrefix + "added");
    make(tr("Add a point"), {.verb = TrackEdit::Verb::add, .one = {id}, .place = ground});
    add_->setChecked(false);
    document_.select({id});
}

void MendBar::make(const QString& description, TrackEdit edit, bool wholeTrack) {
    const Scene& scene = view_.picture().scene;
    document_.edit(description, [&](Study& study) {
        if (!isVisible() || scene.clip == nullptr || document_.dataIsStale())
            throw Error("The tracks can be mended once the recording is on view and up to date.");
        const Tracks& tracks = document_.data().tracks();
        edit.frame = wholeTrack ? tracks.framesOf(*scene.clip).front().number : scene.moment.step;
        edit.last = wholeTrack ? tracks.framesOf(*scene.clip).back().number : edit.frame;
        addEdit(study, *document_.data().recording, *scene.clip, edit);
    });
}

void MendBar::goToDoubt(bool forwards) {
    const AnalysedRecording subject = document_.data();
    if (!subject) return;
    const Tracks& tracks = subject.tracks();
    const std::vector<DoubtfulMoment> doubts = doubtfulMomentsOf(*subject.recording);
    if (doubts.empty()) {
        Q_EMIT document_.said(tr("No track jumps, has a gap, or begins or ends within its clip."));
        return;
    }
    const Scene& scene = view_.picture().scene;
    const Frame* now =
        scene.clip != nullptr && view_.isVisible() ? tracks.findFrame(*scene.clip, scene.moment.step) : nullptr;
    const auto frame = static_cast<std::uint32_t>(now != nullptr ? now - tracks.frames.data() : 0);
    const bool isAtLast = lastDoubt_ && lastDoubt_->frame == frame;
    auto next = isAtLast && forwards ? std::ranges::upper_bound(doubts, *lastDoubt_)
                                     : std::ranges::lower_bound(doubts, isAtLast ? *lastDoubt_ : DoubtfulMoment{frame});
    if (!forwards) next = (next == doubts.begin() ? doubts.end() : next) - 1;
    if (next == doubts.end()) next = doubts.begin();
    lastDoubt_ = *next;
    const Frame& then = tracks.frames[next->frame];
    const std::string& id = tracks.animals[next->animal].id;
    document_.goTo(next->frame, next->animal);
    Q_EMIT document_.said(
        QString::fromStdString(fmt::format("Doubtful moment {} of {}: id {} {} at {}.", next - doubts.begin() + 1,
                                           doubts.size(), id, next->what, placeOf(tracks, then, {}))));
}

} // namespace drover
