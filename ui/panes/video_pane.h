#pragma once

#include "analysis/video/marks.h"
#include "ui/panes/page.h"
#include "ui/panes/teaching_panel.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace drover {

/// How the footage on view is tracked: the settings, a preview of the detector, and what the user marks in a frame.
class VideoPane : public Page {
    Q_OBJECT

public:
    explicit VideoPane(Document& edited);

Q_SIGNALS:
    void exportWanted(bool withMap);

protected:
    void hideEvent(QHideEvent* event) override;

private:
    enum class Click : std::uint8_t { nothing, dog, region, ruler, groundPoints };

    void takeStudy();
    void showNote();
    void takeClick(FrameMark point);
    void markDog(FrameMark mark);
    void takeMeasures();
    /// Those of the recording on view.
    Settings settingsOnView() const;
    void mark(const std::string& key, const Value& value);

    TeachingPanel* teaching_;
    QComboBox* click_;
    QLineEdit* metres_;
    QCheckBox* preview_;
    Files marked_;                  ///< the footage that the marks are of
    std::vector<FrameMark> clicks_; ///< of a ruler, a region or ground points that are not yet complete
};

} // namespace drover
