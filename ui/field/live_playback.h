#pragma once

#include "ui/document/live_run.h"
#include "ui/field/scene.h"

namespace drover {

/// The live run, as far as it has been kept.
class LivePlayback : public Playback {
public:
    explicit LivePlayback(const LiveRun& run) : run_(run) {}

    /// A herd that was fitted to a recording looks as that does: `ofRecording`.
    void setScenario(const Scenario& scenario, Habitat ofRecording);

    const Backdrop& backdrop() const override { return backdrop_; }
    Range times() const override { return run_.status().times; }
    double frameTime() const override { return run_.status().timeStep; }
    Scene sceneAt(double time, bool withTrails) const override;

    /// Its field, if that has an arena which a `recording` lies within.
    std::optional<Field> arenaRound(const Backdrop& recording) const;

private:
    QString noteOn(const Snapshot& moment, const LiveRun::Status& status) const;

    const LiveRun& run_;
    Backdrop backdrop_;
    bool byHand_ = false;
};

} // namespace drover
