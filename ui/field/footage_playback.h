#pragma once

#include "analysis/video/player.h"
#include "ui/field/scene.h"

#include <QObject>

namespace drover {

/// Footage that has no tracks, by its frames and in its own pixels, so that its animals can be pointed out.
class FootagePlayback : public Playback {
public:
    FootagePlayback(const Still& still, const QString& title)
        : backdrop_{.title = title,
                    .units = {"px", "frame"},
                    .bodyLength = still.width / 50.0,
                    .centre = {still.width / 2.0, -still.height / 2.0},
                    .size = {1.0 * still.width, 1.0 * still.height},
                    .closeUp = 1.0 * still.width},
          last_(static_cast<double>(still.frames - 1)) {}

    const Backdrop& backdrop() const override { return backdrop_; }
    Range times() const override { return {0, last_}; }
    double frameTime() const override { return 1; }
    Scene sceneAt(double time, bool /*withTrails*/) const override {
        const auto frame = static_cast<std::int64_t>(time + 1e-6);
        return {.moment = {.step = frame, .time = time},
                .note = QObject::tr("Frame %1, without its tracks").arg(frame)};
    }

private:
    Backdrop backdrop_;
    double last_;
};

} // namespace drover
