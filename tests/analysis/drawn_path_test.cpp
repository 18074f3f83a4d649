#include "analysis/study/study.h"
#include "core/world/goal.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace drover::test {

class DrawnPathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHerdFollowsTheSWithTheSpreadOfItsLaw() {
        Progress progress;
        const Simulated run = simulate({.scenario = scenarioWith("drawn-path")}, nullptr, progress);
        QCOMPARE(run.outcome.success, true);
        const Analysis analysis = analysisOf(run.recording.tracks);
        const std::vector<Segment> path = sidesOf(run.scenario.read<GoalSettings>().path.corners, false);
        double widest = 0;
        for (const FrameMeasures& frame : analysis.group.frames) {
            double gap = infinity;
            for (const Segment& side : path) gap = std::min(gap, side.distanceTo(frame.centroid));
            widest = std::max(widest, gap);
        }
        qInfo("the centre keeps within %.1f m of the path", widest);
        VERIFY_AT_MOST(widest, 5);
        for (const double share : {0.1, 0.9}) {
            const double density = densityQuantile(analysis.rows.samples, share);
            qInfo("target %.1f, measured %.1f", 45 - 8 * density, analysis.law->line.at(density));
            VERIFY_NEAR(analysis.law->line.at(density), 45 - 8 * density, 3);
        }
    }
};

const bool drawnPathTest = enrol<DrawnPathTest>();

} // namespace drover::test

#include "drawn_path_test.moc"
