#pragma once

#include "ui/document/live_run.h"
#include "ui/field/scene.h"

namespace drover {

/// The live run, as far as it has been kept.
class LiveFootage : public Footage {
public:
    explicit LiveFootage(const LiveRun& run) : run_(run) {}

    void setScenario(const Scenario& scenario);

    const Stage& stage() const override { return stage_; }
    Range times() const override { return run_.status().times; }
    double frameTime() const override { return run_.status().timeStep; }
    Scene sceneAt(double time, bool withTrails) const override;

private:
    QString noteOn(const Snapshot& moment, const LiveRun::Status& status) const;

    const LiveRun& run_;
    Stage stage_;
    bool byHand_ = false;
};

} // namespace drover
