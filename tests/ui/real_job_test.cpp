#include "analysis/study/study_file.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/ui/main_job.h"
#include "tests/ui/three_jobs.h"

namespace drover::test {

class RealJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theMainJobOnTheRealSheep() { doTheMainJob(sheepFile(), "does not show that the spread of headings changes"); }

    void aDroneClipIsSimulatedUnderItsLaw() { simulateAFlockUnderItsLaw(realData("sheep-drone-clips/DJI_0040.mp4")); }

    void theSheepsRulesAreLearned() { learnTheRules(sheepFile()); }

    void isThereALawInTheFish() { findALaw(fishFile(), "0.01", "loosely packed"); }

    void theSheepAreCalibratedComparedAndHerded() {
        const Scratch scratch;
        calibrateAndCompare(sheepFile(), "600", scratch / "sheep.drover");
        rankStrategies(loadStudy(scratch / "sheep.drover").study.scenario, "4");
    }
};

const bool realJobTest = enrol<RealJobTest>(Needs::realData);

} // namespace drover::test

#include "real_job_test.moc"
