#include "ui/field/dog_handler.h"

#include <QKeyEvent>
#include <QMouseEvent>

namespace drover {

namespace {

/// Zero for a key that does not steer.
Vec2 wayOf(int key) {
    if (key == Qt::Key_Left || key == Qt::Key_A) return {-1, 0};
    if (key == Qt::Key_Right || key == Qt::Key_D) return {1, 0};
    if (key == Qt::Key_Up || key == Qt::Key_W) return {0, 1};
    return key == Qt::Key_Down || key == Qt::Key_S ? Vec2{0, -1} : Vec2{};
}

} // namespace

DogHandler::DogHandler(Document& document, FieldView& view) : QObject(&view), document_(document), view_(view) {
    view.installEventFilter(this);
    connect(&document, &Document::liveRestarted, this, [this] { document_.live().handle(handling_); });
}

bool DogHandler::eventFilter(QObject* /*watched*/, QEvent* event) {
    const Handling before = handling_;
    bool taken = false;
    if (event->type() == QEvent::FocusOut) { // its releases will go elsewhere
        keysDown_.clear();
        handling_ = {};
    } else if (event->isInputEvent() && document_.running().isPlayedByHand()) {
        if (event->type() == QEvent::KeyPress || event->type() == QEvent::KeyRelease)
            taken = takeKey(dynamic_cast<QKeyEvent&>(*event));
        else if (const auto* mouse = dynamic_cast<QMouseEvent*>(event))
            taken = takeMouse(*mouse);
    }
    if (handling_ != before) document_.live().handle(handling_);
    if (taken) Q_EMIT steered();
    return taken;
}

bool DogHandler::takeKey(const QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;
    if (event.key() == Qt::Key_Shift) handling_.running = down;
    if (wayOf(event.key()) == Vec2{}) return false;
    if (event.isAutoRepeat()) return true;
    handling_.running = event.modifiers().testFlag(Qt::ShiftModifier);
    if (down)
        keysDown_.insert(event.key());
    else
        keysDown_.erase(event.key());
    handling_.way = {};
    for (const int key : keysDown_) handling_.way += wayOf(key);
    handling_.target.reset();
    return true;
}

/// The dog goes on to the last point after the button is let go.
bool DogHandler::takeMouse(const QMouseEvent& event) {
    if (!event.buttons().testFlag(Qt::LeftButton)) return false;
    handling_.target = view_.camera().toGround(event.position());
    handling_.running = event.modifiers().testFlag(Qt::ShiftModifier);
    return true;
}

} // namespace drover
