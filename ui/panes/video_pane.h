#pragma once

#include "analysis/video/marks.h"
#include "ui/document/document.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace drover {

/// How the footage on view is tracked: the settings, a preview of the detector, and what the user marks in a frame.
class VideoPane : public QWidget {
    Q_OBJECT

public:
    explicit VideoPane(Document& document);

Q_SIGNALS:
    void exportWanted(bool withMap);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    enum class Click : std::uint8_t { nothing, example, dog, region, ruler, groundPoints };

    void takeStudy();
    void showNote();
    void takeClick(FrameMark point);
    void markDog(FrameMark mark);
    void takeMeasures();

    Document& document_;
    QLabel* note_;
    QComboBox* click_;
    QLineEdit* metres_;
    QCheckBox* preview_;
    std::vector<FrameMark> clicks_; ///< of a ruler, a region or ground points that are not yet complete
};

} // namespace drover
