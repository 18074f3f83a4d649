#pragma once

#include "ui/document/document.h"
#include "ui/field/draw_bar.h"
#include "ui/field/field_items.h"
#include "ui/field/field_view.h"

#include <QObject>
#include <functional>
#include <optional>
#include <vector>

namespace drover {

/// Turns what the user draws in a view into edits of the scenario, each one step of undo.
class FieldEditor : public QObject {
    Q_OBJECT

public:
    FieldEditor(Document& document, FieldView& view, DrawBar& bar);

    /// What is being drawn or moved, or else what could be.
    std::vector<Shape> sketch() const;

Q_SIGNALS:
    void sketchChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void press(Vec2 point);
    void drag(Vec2 point);
    void release();
    bool pressKey(int key);
    void finishOutline();
    void finishPath(const Outline& corners);
    void abandon();
    void edit(const QString& description, const std::function<void(Scenario&)>& change);
    void remove(const std::optional<FieldItem>& item);
    /// The shape that the present tool makes of the points so far.
    Shape drawn() const;
    bool hasDragged() const;
    double pixels(double count) const { return count / view_.camera().zoom; }

    Document& document_;
    FieldView& view_;
    DrawBar& bar_;
    Outline points_; ///< where the button went down, and then the corners of an outline or a path
    Vec2 pointer_;
    std::optional<FieldItem> held_;
    std::vector<Shape> movable_;
};

} // namespace drover
