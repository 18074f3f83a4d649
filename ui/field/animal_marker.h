#pragma once

#include "ui/document/document.h"
#include "ui/field/field_view.h"

namespace drover {

/// While animals are being marked to teach from, it takes the left button on the footage. The first change to a frame
/// makes what the detector found there the user's marks.
class AnimalMarker : public QObject {
    Q_OBJECT

public:
    AnimalMarker(Document& document, FieldView& view);

    /// Those of the picture on view, with the one that is being dragged.
    std::vector<Body> animals() const;

Q_SIGNALS:
    void dragged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void finish(bool isClick);

    Document& document_;
    FieldView& view_;
    QPointF pressed_;
    std::optional<Segment> spine_; ///< in the picture's pixels, while the button is down
    bool isDog_ = false;
};

/// Makes `animals` the marks of the frame on view, as one step of undo. With none, the frame is no longer marked.
void markFrameOnView(Document& document, const QString& description, const std::optional<std::vector<Body>>& animals);

} // namespace drover
