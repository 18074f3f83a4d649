#include "ui/field/field_editor.h"

#include "core/space/shapes.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <array>

namespace drover {

namespace {

constexpr double grabPixels = 7;
constexpr double pathPixels = 14; // between the points of a drawn path

bool takesCorners(Tool tool) {
    return tool == Tool::fence || tool == Tool::polygon || tool == Tool::arena;
}

} // namespace

FieldEditor::FieldEditor(Document& document, FieldView& view, DrawBar& bar)
    : QObject(&view), document_(document), view_(view), bar_(bar) {
    view.installEventFilter(this);
    view.setMouseTracking(true);
    connect(&document, &Document::studyChanged, this, &FieldEditor::abandon);
    connect(&bar, &DrawBar::toolChanged, this, [this] {
        view_.setCursor(bar_.tool() == Tool::look ? Qt::ArrowCursor : Qt::CrossCursor);
        view_.setFocus();
        abandon();
    });
}

void FieldEditor::abandon() {
    points_.clear();
    held_.reset();
    movable_.clear();
    if (bar_.tool() == Tool::move || bar_.tool() == Tool::erase)
        for (const FieldItem& item : itemsOf(document_.study().scenario)) movable_.push_back(item.shape);
    Q_EMIT sketchChanged();
}

bool FieldEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (bar_.tool() == Tool::look || bar_.isHidden()) return false;
    if (event->type() == QEvent::KeyPress) return pressKey(dynamic_cast<QKeyEvent&>(*event).key());
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || ((mouse->buttons() | mouse->button()) & ~Qt::LeftButton) != 0) return false;
    const Vec2 point = view_.camera().toGround(mouse->position());
    if (event->type() == QEvent::MouseButtonDblClick && takesCorners(bar_.tool())) {
        press(point);
        finishOutline();
    } else if (mouse->isBeginEvent() || event->type() == QEvent::MouseButtonDblClick) {
        press(point);
    } else {
        drag(point);
    }
    if (event->type() == QEvent::MouseButtonRelease) release();
    Q_EMIT sketchChanged();
    return true;
}

bool FieldEditor::pressKey(int key) {
    if (key == Qt::Key_Escape && points_.empty())
        bar_.setTool(Tool::look);
    else if (key == Qt::Key_Escape)
        abandon();
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        finishOutline();
    else if (key == Qt::Key_Delete || key == Qt::Key_Backspace)
        remove(itemAt(document_.study().scenario, pointer_, pixels(grabPixels)));
    else
        return false;
    return true;
}

void FieldEditor::press(Vec2 point) {
    pointer_ = point;
    if (!takesCorners(bar_.tool())) points_.clear();
    if (points_.empty() || length(point - points_.back()) > pixels(grabPixels)) points_.push_back(point);
    if (bar_.tool() == Tool::move) held_ = itemAt(document_.study().scenario, point, pixels(grabPixels));
}

void FieldEditor::drag(Vec2 point) {
    pointer_ = point;
    if (bar_.tool() == Tool::path && !points_.empty() && length(point - points_.back()) > pixels(pathPixels))
        points_.push_back(point);
}

bool FieldEditor::hasDragged() const {
    return length(pointer_ - points_.front()) > pixels(grabPixels / 2);
}

Shape FieldEditor::drawn() const {
    const Vec2 first = points_.front();
    Shape shape{points_, bar_.tool() == Tool::polygon || bar_.tool() == Tool::arena};
    if (pointer_ != points_.back()) shape.corners.push_back(pointer_);
    switch (bar_.tool()) {
    case Tool::move: return held_ ? held_->moved(pointer_ - first) : Shape();
    case Tool::roundArena:
    case Tool::rock: return {{first}, false, hasDragged() ? length(pointer_ - first) : pixels(15)};
    case Tool::pen: return {Area{{first, pointer_}}.outline(), true};
    case Tool::erase:
    case Tool::sheep:
    case Tool::dog: return {{pointer_}};
    default: return shape;
    }
}

std::vector<Shape> FieldEditor::sketch() const {
    return points_.empty() ? movable_ : std::vector{drawn()};
}

void FieldEditor::release() {
    if (points_.empty() || takesCorners(bar_.tool())) return;
    const Shape shape = drawn();
    const Vec2 from = points_.front();
    const Vec2 to = pointer_;
    const bool dragged = hasDragged();
    const std::optional<FieldItem> held = held_;
    abandon();
    switch (bar_.tool()) {
    case Tool::move:
        if (held && dragged) edit(tr("Move"), [&](Scenario& s) { moveItem(s, *held, to - from); });
        break;
    case Tool::erase: remove(itemAt(document_.study().scenario, to, pixels(grabPixels))); break;
    case Tool::roundArena:
        if (dragged) edit(tr("Draw arena"), [&](Scenario& s) { setArena(s, shape); });
        break;
    case Tool::rock: edit(tr("Add obstacle"), [&](Scenario& s) { addItem(s, "field.obstacles", shape); }); break;
    case Tool::gate:
        edit(tr("Add gate"), [&](Scenario& s) {
            addGate(s, (from + to) / 2, dragged ? length(to - from) : 0, pixels(3 * grabPixels));
        });
        break;
    case Tool::pen:
        if (dragged) edit(tr("Add pen"), [&](Scenario& s) { addPen(s, shape.corners); });
        break;
    case Tool::goal:
        edit(tr("Set goal"), [&](Scenario& s) { setGoal(s, from, dragged ? std::optional(to) : std::nullopt); });
        break;
    case Tool::path:
        if (shape.corners.size() > 1) finishPath(shape.corners);
        break;
    case Tool::sheep: edit(tr("Place sheep"), [&](Scenario& s) { addItem(s, "herd.positions", shape); }); break;
    case Tool::dog: edit(tr("Place dog"), [&](Scenario& s) { addItem(s, "dogs.positions", shape); }); break;
    default: break;
    }
}

void FieldEditor::finishPath(const Outline& corners) {
    PathFate fate = PathFate::asDrawn;
    edit(tr("Draw path"), [&](Scenario& s) { fate = setPath(s, corners); });
    if (fate == PathFate::asDrawn) return;
    Q_EMIT document_.said(
        fate == PathFate::ledRound
            ? tr("The path met a fence or an obstacle, so it now goes round that.")
            : tr("The path ends at a fence or an obstacle, as there is no way past. Add a gate to go on."));
}

void FieldEditor::finishOutline() {
    const bool fence = bar_.tool() == Tool::fence;
    if (!takesCorners(bar_.tool()) || points_.size() < (fence ? 2U : 3U)) return;
    const Shape shape{points_, !fence};
    abandon();
    if (bar_.tool() == Tool::arena) {
        edit(tr("Draw arena"), [&](Scenario& s) { setArena(s, shape); });
        return;
    }
    if (!fence) {
        edit(tr("Add obstacle"), [&](Scenario& s) { addItem(s, "field.obstacles", shape); });
        return;
    }
    edit(tr("Add fence"), [&](Scenario& s) {
        if (addFence(s, shape.corners, pixels(grabPixels)))
            Q_EMIT document_.said(tr("A gate was added so that the herd can reach its goal. Drag it with Move."));
    });
}

void FieldEditor::remove(const std::optional<FieldItem>& item) {
    if (item) edit(tr("Delete"), [item = *item](Scenario& s) { removeItem(s, item); });
}

void FieldEditor::edit(const QString& description, const std::function<void(Scenario&)>& change) {
    document_.edit(description, [&](Study& study) {
        const bool fieldGiven = study.scenario.fieldGiven;
        change(study.scenario);
        study.scenario.fieldGiven = fieldGiven; // as in Document::set
    });
}

} // namespace drover
