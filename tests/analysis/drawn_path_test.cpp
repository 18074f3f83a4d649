#include "analysis/study/study.h"
#include "core/world/goal.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <algorithm>

namespace drover::test {

class DrawnPathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHerdFollowsTheS() {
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
    }

    void itsSpreadIsThatOfItsLaw() {
        Progress progress;
        std::array<double, 2> excess{};
        for (const double seed : {1, 2, 3}) {
            const Analysis analysis =
                analysisOf(simulate({.scenario = scenarioWith("drawn-path", {{"run.seed", seed}})}, nullptr, progress)
                               .recording.tracks);
            for (const std::size_t end : {0, 1}) {
                const double density = densityQuantile(analysis.rows.samples, end == 0 ? 0.1 : 0.9);
                excess[end] += (analysis.law->line.at(density) - (45 - 8 * density)) / 3;
            }
        }
        qInfo("%.1f° and %.1f° over the target", excess[0], excess[1]);
        for (const double mean : excess) VERIFY_NEAR(mean, 0.0, 3);
    }
};

const bool drawnPathTest = enrol<DrawnPathTest>();

} // namespace drover::test

#include "drawn_path_test.moc"
