#pragma once

#include "ui/document/kept_runs.h"
#include "ui/field/scene_painter.h"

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

    /// `other`, with this arena if it is of a recording that lies within that.
    Backdrop withItsArena(Backdrop other) const;

private:
    QString noteOn(const Snapshot& moment, const LiveRun::Status& status) const;

    const LiveRun& run_;
    Backdrop backdrop_;
    std::optional<Field> arena_; ///< in a recording's coordinates
    bool byHand_ = false;
};

/// Of those kept runs that were on a field of the size and the units of `present`.
std::vector<KeptPath> keptPathsOn(const Scenario& present, const KeptRuns& runs);

} // namespace drover
