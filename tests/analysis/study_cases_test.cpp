#include "analysis/stages/compare_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/study_file.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/fits.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

/// The made-up studies that lie beside the real recordings, each with its right result.
class StudyCasesTest : public QObject {
    Q_OBJECT

    static std::filesystem::path pathOf(const std::string& name) { return realData("../cases/studies/" + name); }

    static Comparison compared(const std::string& first, const std::string& second,
                               const std::vector<Assignment>& assignments = {}) {
        Study study{.data = {pathOf(first)}, .other = {pathOf(second)}};
        study.assign(assignments);
        Progress progress;
        return *Evaluator(study).evaluate(compareStage(), {.progress = progress});
    }

    static std::vector<Assignment> quickly() {
        return {{"calibrate.evaluations", 16.0}, {"calibrate.replicates", 3.0}, {"fit.hold_out", "4"}};
    }

private Q_SLOTS:
    void theSecondSetIsNotReadAsTheFirstIs() {
        const std::vector<std::pair<std::string, Assignment>> cases{
            {"video_px.csv", {"import.scale", 0.02}},
            {"frames25.csv", {"import.fps", 25.0}},
            {"video_m.csv", {"clean.edits", "delete 3 0 99 1 1"}}};
        for (const auto& [first, setting] : cases) {
            const GroupMeasures second =
                compared("compare-second-set/" + first, "compare-second-set/collars_m.csv", {setting})
                    .asRead[1]
                    .analysis->group;
            VERIFY_NEAR(second.summaryOf("cohesion").mean, 2.195, 0.005);
            VERIFY_NEAR(second.summaryOf("speed").mean, 1.52, 0.01);
        }
    }

    void studiesOfTheSecondReleaseKeepTheirRequests() {
        QCOMPARE(
            loadStudy(pathOf("window-results-vanish/cal.drover")).study.requestsFor(Request::fit, "calibrate").size(),
            1U);
        QCOMPARE(loadStudy(pathOf("window-results-vanish/lr.drover")).study.requestsFor(Request::fit, "learn").size(),
                 1U);
    }

    void theClassifierHeedsTheSelection() {
        const auto toldApart = [](const std::vector<Assignment>& assignments) {
            return compared("compare-ignores-selection/C.csv", "compare-ignores-selection/D.csv", assignments)
                .realism.auc.value;
        };
        VERIFY_AT_MOST(toldApart({{"analysis.trials", "1-3"}}), 0.65);
        VERIFY_AT_LEAST(toldApart({}), 0.75);
    }

    void jitterAloneDoesNotTellTwoSetsApart() {
        QVERIFY(!compared("compare-jitter/real.csv", "compare-jitter/sim.csv").realism.tellsApart());
    }

    void aHerdThatComesLateIntoViewIsFittedWhole() {
        for (const char* method : {"calibrate", "learn"})
            QCOMPARE(fitOf(read(pathOf("first-frame-herd/late4.csv")), method, quickly())
                         .fitted.scenario.read<HerdSettings>()
                         .count,
                     12);
    }

    void aLooseHerdHasNoGiantBodies() {
        std::vector<Assignment> settings = quickly();
        settings.pop_back();
        VERIFY_AT_MOST(fitOf(read(pathOf("giant-bodies/loose.csv")), "calibrate", settings)
                           .fitted.scenario.read<HerdSettings>()
                           .bodyLength,
                       1.5);
    }

    void jitterOfStandingAnimalsIsNoRule() {
        VERIFY_CONTAINS(messageOf([] { fitOf(read(pathOf("over-100-percent/standing.csv")), "learn", quickly()); }),
                        "jitter");
    }
};

const bool studyCasesTest = enrol<StudyCasesTest>(Needs::realData);

} // namespace drover::test

#include "study_cases_test.moc"
