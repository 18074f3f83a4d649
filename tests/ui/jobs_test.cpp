#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/ui/three_jobs.h"

#include <QTest>

namespace drover::test {

/// The manual's three jobs, on simulated data.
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

    void whichStrategyWorks() {
        rankStrategies(scenarioWith("pasture", {{"herd.count", 20.0}, {"herd.sway", 0.3}, {"herd.dog_pace", 0.5}}),
                       "3");
    }
};

const bool jobsTest = enrol<JobsTest>();

} // namespace drover::test

#include "jobs_test.moc"
