#include "ui/field/animal_marker.h"

#include "analysis/study/recording_list.h"
#include "analysis/video/teaching/corrections.h"

#include <QMouseEvent>

namespace drover {

void markFrameOnView(Document& document, const QString& description, const std::optional<std::vector<Body>>& animals) {
    const RecordingEntry* shown = document.recordings().onView();
    if (shown == nullptr || !document.footage().still()) return;
    const std::vector<AnimalMark> marks =
        withFrame(document.footage().animalMarks(), document.footage().still()->number, animals);
    document.recordings().edit(description, shown->label(), [&](RecordingEntry& one) {
        setOwn(one, "video.marks", marks.empty() ? std::nullopt : std::optional<Value>(toRows(marks)));
    });
}

AnimalMarker::AnimalMarker(Document& document, FieldView& view) : QObject(&view), document_(document), view_(view) {
    view.installEventFilter(this);
}

std::vector<Body> AnimalMarker::animals() const {
    std::vector<Body> all = document_.footage().animalsOnView().value_or(std::vector<Body>());
    if (spine_ && length(spine_->to - spine_->from) > 2) markByDrag(all, *spine_, isDog_);
    return all;
}

bool AnimalMarker::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    const FootageLayer& footage = view_.picture().footage;
    if (mouse == nullptr || !footage.still || document_.footage().marking() != Marking::animals) return false;
    const Vec2 pixel = footage.pixelOf(view_.camera().toGround(mouse->position()));
    if (event->type() != QEvent::MouseMove && mouse->button() != Qt::LeftButton) return false;
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        pressed_ = mouse->position();
        spine_ = Segment{pixel, pixel};
        isDog_ = mouse->modifiers().testFlag(Qt::ShiftModifier);
        view_.setFocus();
    }
    if (!spine_) return false;
    spine_->to = pixel;
    if (event->type() == QEvent::MouseButtonRelease) finish((mouse->position() - pressed_).manhattanLength() < 5);
    Q_EMIT dragged();
    return true;
}

void AnimalMarker::finish(bool isClick) {
    const Segment spine = std::exchange(spine_, {}).value_or(Segment());
    const FootageFrames& footage = document_.footage();
    std::optional<std::vector<Body>> animals = footage.animalsOnView();
    const Vec2 middle = (spine.from + spine.to) / 2;
    if (!animals) {
        Q_EMIT document_.said(tr("Drover is still looking at this frame."));
    } else if (Range{0, footage.still()->width - 1.0}.contains(middle.x) &&
               Range{0, footage.still()->height - 1.0}.contains(middle.y)) {
        if (!isClick) markByDrag(*animals, spine, isDog_);
        if (!isClick || markByClick(*animals, middle, isDog_, *footage.still(), footage.animalMarks()))
            markFrameOnView(document_, tr("Mark an animal"), animals);
        else
            Q_EMIT document_.failed(
                tr("Drag along the first animal, from its tail to its head, so that Drover knows its size."));
    }
}

} // namespace drover
