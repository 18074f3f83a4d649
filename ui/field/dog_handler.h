#pragma once

#include "ui/document/document.h"
#include "ui/field/field_view.h"

#include <QObject>
#include <set>

namespace drover {

/// Passes the keys and the mouse of a view to a `manual` dog: arrows or WASD, or the left button; Shift runs.
class DogHandler : public QObject {
    Q_OBJECT

public:
    DogHandler(Document& document, FieldView& view);

Q_SIGNALS:
    void steered();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool takeKey(const QKeyEvent& event);
    bool takeMouse(const QMouseEvent& event);

    Document& document_;
    FieldView& view_;
    std::set<int> keysDown_;
    Handling handling_;
};

} // namespace drover
