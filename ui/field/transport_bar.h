#pragma once

#include "core/base/range.h"
#include "core/tracks/tracks.h"
#include "ui/field/clip_strip.h"
#include "ui/field/state_strip.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;

namespace drover {

/// Reset, play or pause, step, the timeline and the speed.
class TransportBar : public QWidget {
    Q_OBJECT

public:
    explicit TransportBar(QWidget* parent = nullptr);

    QAction* const reset;
    QAction* const play; ///< checked while playing
    QAction* const step;

    ClipStrip& clips() { return *clips_; }
    StateStrip& states() { return *states_; }
    bool scrubbing() const;
    double speed() const;
    /// Picks the nearest speed on offer.
    void setSpeed(double speed);
    void showTime(double time, const Range& times, const Units& units);

Q_SIGNALS:
    void sought(double time);

protected:
    void changeEvent(QEvent* event) override;

private:
    void drawIcons();

    QSlider* timeline_;
    QLabel* clock_;
    QComboBox* speed_;
    ClipStrip* clips_;
    StateStrip* states_;
    Range times_;
};

} // namespace drover
