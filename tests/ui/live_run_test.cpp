#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "ui/document/live_run.h"

namespace drover::test {

class LiveRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theLogOfEditsReplaysTheRun() {
        LiveRun live;
        Scenario scenario = scenarioWith("pasture");
        live.restart(scenario);
        for (const double speed : {1.0, 5.0, 3.0}) {
            scenario.set("herd.flee_speed", speed);
            live.runUntil(live.status().times.empty() ? 2 : live.status().times.high + 2);
            live.retune(scenario);
            QTest::qWait(20);
        }
        live.runUntil(20);
        QTRY_VERIFY(live.status().times.high >= 19.99);

        const std::vector<LiveRun::Edit> edits = live.edits();
        QVERIFY(edits.size() > 1);
        Simulation replay(*edits[0].scenario);
        const LiveRun::Shot last = live.snapshots().back();
        for (auto edit = edits.begin() + 1; replay.steps() < last->step; replay.step())
            if (edit != edits.end() && edit->step == replay.steps()) replay.retune(*(edit++)->scenario);
        for (std::size_t i = 0; i < last->herd.size(); ++i)
            QVERIFY(replay.snapshot().herd[i].position == last->herd[i].position);
    }

    void theRecordingIsBounded() {
        constexpr std::size_t limit = 100'000;
        LiveRun live(limit);
        live.restart(scenarioWith("pasture"));
        live.runUntil(30);
        QTRY_VERIFY(live.status().times.high >= 29.99);
        VERIFY_WITHIN(live.snapshots().size() * 60 * sizeof(Snapshot::Sheep), 0.5 * limit, limit);
    }
};

const bool liveRunTest = enrol<LiveRunTest>();

} // namespace drover::test

#include "live_run_test.moc"
