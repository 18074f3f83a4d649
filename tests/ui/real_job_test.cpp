#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "tests/ui/main_job.h"

namespace drover::test {

class RealJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theMainJobOnTheRealSheep() { doTheMainJob(sheepFile(), "does not show that the spread of headings changes"); }
};

const bool realJobTest = enrol<RealJobTest>(Needs::realData);

} // namespace drover::test

#include "real_job_test.moc"
