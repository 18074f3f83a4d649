#pragma once

#include "analysis/video/marks.h"
#include "ui/document/document.h"
#include "ui/field/video_view.h"

#include <QTimer>
#include <QWidget>
#include <memory>
#include <vector>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSlider;

namespace drover {

/// Plays the recording's footage under its tracks, previews the detector, and takes what the user clicks in a frame.
class VideoPane : public QWidget {
    Q_OBJECT

public:
    explicit VideoPane(Document& document);

Q_SIGNALS:
    void exportWanted(bool withMap);

private:
    enum class Click : std::uint8_t { nothing, example, dog, region, ruler, groundPoints };

    void takeStudy();
    void fetch();
    void showStill(const std::shared_ptr<const Still>& still);
    void takeClick(Vec2 pixel);
    void markDog(Vec2 pixel);
    void takeMeasures();

    Document& document_;
    VideoView* view_;
    QPushButton* play_;
    QSlider* frame_;
    QLabel* note_;
    QComboBox* click_;
    QLineEdit* metres_;
    QCheckBox* preview_;
    QCheckBox* map_;
    std::vector<FrameMark> clicks_; ///< of a ruler, a region or ground points that are not yet complete
    std::shared_ptr<Player> player_;
    bool fetchAgain_ = false;
    QTimer timer_;
    Jobs jobs_; ///< last, so that its work stops first
};

} // namespace drover
