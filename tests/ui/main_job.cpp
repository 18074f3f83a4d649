#include "tests/ui/main_job.h"

#include "analysis/stages/fit_stage.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/document/herd_fitter.h"
#include "ui/figures/figure_view.h"

#include <QToolButton>

namespace drover::test {

void doTheMainJob(const std::filesystem::path& recording, const std::string& verdict) {
    const Scratch scratch;
    QCOMPARE(runDrover({"analyze", recording, "--out", scratch / "real"}).status, 0);
    QCOMPARE(runDrover({"simulate", "pasture", "--like", recording, "--law", scratch / "real/law.toml", "--out",
                        scratch / "sim"})
                 .status,
             0);
    const QJsonValue real = jsonIn(scratch / "real/summary.json");
    const QJsonValue sim = jsonIn(scratch / "sim/summary.json");

    Workbench bench;
    bench.drop(recording);
    bench.settle();
    QVERIFY(bench.find("realView")->isVisible() && !bench.find("simulatedView")->isVisible());
    const double seen = bench.picture("realView").scene.moment.time;
    QTRY_VERIFY(bench.picture("realView").scene.moment.time != seen);
    bench.openPane("Maps");
    QVERIFY(bench.find("deviationMap")->isVisible() && bench.find("densityMap")->isVisible());

    bench.openPane("Law");
    VERIFY_CONTAINS(bench.text("law_verdict"), verdict);
    VERIFY_CONTAINS(bench.text("law_verdict"), real["law"]["sentence"].toString());
    VERIFY_CONTAINS(bench.text("cell_law_verdict"), real["cell_law"]["sentence"].toString());

    bench.click("apply_law");
    bench.settle();
    QVERIFY(bench.find("realView")->isVisible() && bench.find("simulatedView")->isVisible());
    QCOMPARE(bench.picture().scene.moment.time, bench.picture("realView").scene.moment.time);
    QCOMPARE(bench.picture().scene.moment.herd.size(), bench.picture("realView").scene.moment.herd.size());
    QCOMPARE(bench.find<FieldView>("simulatedView")->camera().zoom, bench.find<FieldView>("realView")->camera().zoom);
    VERIFY_CONTAINS(bench.text("outcome"), sim["feedback"]["sentence"].toString());
    QCOMPARE(asText(bench.document.simulated()->stateHash), sim["state_hash"].toString());

    create_directory(scratch / "window");
    bench.answering(scratch / "window", [&] { bench.press(Qt::Key_E, Qt::ControlModifier); });
    bench.settle();
    for (const char* file : {"summary.json", "law.toml", "cell_law.toml", "cells.csv", "bins.csv", "frames.csv",
                             "deviation_map_numbers.csv"})
        QVERIFY2(contentsOf(scratch / "window/analyze" / file) == contentsOf(scratch / "real" / file), file);
    QCOMPARE(contentsOf(scratch / "window/simulate/feedback_numbers.csv"),
             contentsOf(scratch / "sim/feedback_numbers.csv"));
    for (const char* file : {"analyze/deviation_map.png", "analyze/density_map.pdf", "analyze/law.svg",
                             "simulate/feedback.pdf", "report.html"})
        QVERIFY2(file_size(scratch / "window" / file) > 1000, file);

    bench.exportFigure("cell_law", scratch / "one.svg");
    VERIFY_CONTAINS(contentsOf(scratch / "one.svg"), "Occupancy");
    QCOMPARE(contentsOf(scratch / "one_numbers.csv"), contentsOf(scratch / "real/cell_law_numbers.csv"));
}

void simulateAFlockUnderItsLaw(const std::filesystem::path& recording, const std::vector<Assignment>& effort) {
    Workbench bench;
    bench.drop(recording);
    bench.settle();
    for (const Assignment& one : effort) bench.document.set(one.key, one.value);
    bench.openPane("Law");
    QCOMPARE(bench.document.data().analysis->rows.estimator.orientation, Orientation::body);
    bench.photograph("loop-law");

    bench.click("apply_law");
    QTRY_VERIFY_WITH_TIMEOUT(bench.document.study().scenario.model().name == "grazer", 300'000);
    QVERIFY(bench.document.fitter().isWorking()); // the first herd comes before the verdict
    bench.settle();
    QVERIFY(bench.find("realView")->isVisible() && bench.find("simulatedView")->isVisible());
    VERIFY_CONTAINS(bench.text("outcome"), "The target is");
    QCOMPARE(bench.document.simulated()->orientation, Orientation::body);
    bench.photograph("loop-simulated");

    const std::string verdict = bench.document.evaluator().fresh(fitStage())->realism->verdict();
    const QString finding = asText(verdict).section(". ", 0, 0);
    bench.openPane("Fit");
    VERIFY_CONTAINS(bench.text("fitSentences"), finding);
    VERIFY_CONTAINS(bench.text("fitSentences"), "fear of dogs is assumed");
    bench.photograph("loop-fit");
    bench.openPane("Comparison");
    bench.settle();
    VERIFY_CONTAINS(bench.text("compareSentence"), finding);
    bench.photograph("loop-compare");

    QVERIFY(!bench.document.lawHasChanged());
    bench.openPane("Law");
    bench.type("analysis.bins", "8");
    bench.settle();
    QVERIFY(bench.document.lawHasChanged());
    VERIFY_CONTAINS(bench.picture().scene.note, "the law has changed");
}

} // namespace drover::test
