#include "analysis/stages/optimise_stage.h"
#include "analysis/study/study_file.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/ui/hands.h"
#include "tests/ui/main_job.h"
#include "tests/ui/three_jobs.h"
#include "ui/figures/figure_view.h"

#include <QTest>
#include <set>

namespace drover::test {

/// The manual's jobs, on simulated data.
class JobsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void isThereALawInMyFootage() {
        const Scratch scratch;
        film(orderlyFlock(), {}, scratch / "simulated flight.mp4");
        findALaw(scratch / "simulated flight.mp4", "0.05", "loosely packed");
    }

    void doesTheLawMakeMySimulationMoreRealistic() {
        const Scratch scratch;
        calibrateAndCompare(
            scratch.write("herd.csv", csvOf(plantedHerd({.law = {45, -8}, .frames = 60, .animals = 15}))), "32",
            scratch / "herd.drover");
    }

    void aFilmedFlockIsSimulatedUnderItsLaw() {
        const Scratch scratch;
        simulateAFlockUnderItsLaw(scratch.write("flock.csv", csvOf(filmedFlock().tracks)),
                                  {{"calibrate.evaluations", 600.0}});
    }

    void whichStrategyWorks() {
        rankStrategies(scenarioWith("pasture", {{"herd.count", 20.0}, {"herd.sway", 0.3}, {"herd.dog_pace", 0.5}}),
                       "3");
    }

    void keptRunsAreSetAgainstEachOther() {
        Hands bench;
        bench.click("welcome.herd");
        bench.choose("scenario", "drive-north");
        bench.settle();
        for (const char* word : {"Fear", "Cohesion"}) // which its description tells the user to change
            QVERIFY(std::ranges::any_of(bench.window.findChildren<QLabel*>(), [word](const QLabel* label) {
                return label->isVisible() && label->text().startsWith(word);
            }));
        bench.type("dogs.count", "3");
        const auto runFor = [&](double time) {
            bench.settle();
            Q_EMIT bench.document.liveMomentWanted(time);
            QTRY_VERIFY(bench.document.live().status().times.high >= time - 1);
        };
        for (const char* strategy : {"line", "arc"}) {
            bench.choose("dogs.strategy", strategy);
            bench.document.running().restart();
            runFor(1500);
            bench.click("keepRun");
        }
        bench.choose("dogs.strategy", "side-to-side");
        runFor(90);
        const auto hasScenario = [](const LiveRun::Edit& edit) { return edit.scenario.has_value(); };
        QCOMPARE(std::ranges::count_if(bench.document.live().edits(), hasScenario), 1); // it started again
        QTest::qWait(400);
        bench.photograph("kept-runs");
        bench.type("run.steps", "40");
        runFor(60);
        QTRY_VERIFY(bench.text("liveAnswer").contains("missed its goal in the 40 s allowed, as the time ran out"));
        VERIFY_CONTAINS(bench.text("keptRun1"), "line with 3 dogs");
        VERIFY_CONTAINS(bench.text("keptRun2"), "reached its goal");
        QCOMPARE(bench.picture().keptPaths->size(), 8U);
        const auto seriesPlotted = [&] {
            std::set<Table::Cell> names;
            for (const auto& row : bench.find<FigureView>("live0")->figure().numbers().rows) names.insert(row[0]);
            return names.size();
        };
        QCOMPARE(seriesPlotted(), 3U);
        bench.click("forgetRun1");
        QCOMPARE(bench.picture().keptPaths->size(), 4U);
        QCOMPARE(seriesPlotted(), 2U);
    }

    void aDrawnFarmGetsItsBestDogs() {
        Hands bench;
        bench.photograph("welcome");
        bench.click("welcome.herd");
        bench.type("herd.count", "10");
        bench.settle();
        bench.drawAFarm();
        QVERIFY(bench.goal().kind == GoalKind::pen && bench.field().gates.size() == 2);
        bench.photograph("farm-drawn");
        bench.click("next");
        bench.type("optimise.runs", "30");
        bench.click("optimise");
        bench.settle();
        VERIFY_CONTAINS(bench.text("optimiseSentences"), "fresh runs");
        VERIFY_CONTAINS(bench.text("otherHerds"), "It does so in");
        bench.click("useOptimisation");
        bench.settle();
        bench.photograph("farm-best");
        QVERIFY(bench.document.study().scenario == bench.document.evaluator().fresh(optimiseStage())->best);
        const Scratch scratch;
        saveStudy(bench.document.study(), scratch / "dogs.drover");
        QVERIFY(loadStudy(scratch / "dogs.drover").study.requests == bench.document.study().requests);
        bench.document.set("herd.count", 12.0);
        VERIFY_CONTAINS(bench.text("optimiseSentences"), "for another field or herd");
    }
};

const bool jobsTest = enrol<JobsTest>();

} // namespace drover::test

#include "jobs_test.moc"
