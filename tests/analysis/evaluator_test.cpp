#include "analysis/stages/analysis_stage.h"
#include "analysis/stages/compare_stage.h"
#include "analysis/stages/fit_stage.h"
#include "analysis/stages/read_stage.h"
#include "analysis/stages/simulation_stage.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/stages/sweep_stage.h"
#include "analysis/study/study_file.h"
#include "analysis/study/study_sources.h"
#include "analysis/sweep/sweep_file.h"
#include "core/base/safe_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

#include <QTest>

namespace drover::test {

class EvaluatorTest : public QObject {
    Q_OBJECT
    Scratch scratch_;
    Progress progress_;
    Study study_;
    Evaluator whole_;

    static std::vector<Stage> watched() {
        return {readStage(),    analysisStage(),       simulationStage(),
                compareStage(), fitStage("calibrate"), sweepStage("one")};
    }

    /// The names of the stages that an edit puts out of date.
    QString staleAfter(const std::function<void(Study&)>& edit) const {
        Study changed = study_;
        edit(changed);
        Evaluator evaluator = whole_;
        evaluator.setStudy(changed);
        QStringList names;
        for (const Stage& stage : watched())
            if (!evaluator.isFresh(stage)) names.append(asText(stage.name));
        return names.join(", ");
    }

    /// All that a user can see of the results.
    static std::string textOf(const Evaluator& evaluator) {
        std::string text;
        for (const Chapter& chapter : Results{evaluator, stagesOf(evaluator.study())}.chapters()) {
            text += toText(summaryOf(chapter));
            for (const Figure& figure : panelsOf(chapter.figures)) text += toCsv(figure.numbers());
        }
        return text;
    }

    /// The study as it is opened again, and how many of its stages had to be worked out.
    std::pair<Evaluator, int> reopened() {
        Evaluator evaluator(study_);
        evaluator.setCache(cacheOf(study_, scratch_ / "paper.drover"));
        int computed = 0;
        for (Stage stage : stagesOf(study_)) {
            stage.compute = [&computed, real = stage.compute, counts = stage.decode != nullptr](const Work& work) {
                computed += counts ? 1 : 0;
                return real(work);
            };
            evaluator.update(stage, {.progress = progress_, .journals = scratch_ / "journals"});
        }
        return {evaluator, computed};
    }

private Q_SLOTS:
    void initTestCase() {
        study_ = {.recordings = {{{scratch_.write(
                      "herd.csv", csvOf(plantedHerd({.law = {45, -8}, .trials = 5, .frames = 50, .animals = 15})))}}},
                  .scenario = scenarioWith("pasture", {{"law.intercept", 50.0}, {"law.slope", -5.0}}),
                  .likeData = true,
                  .requests = {Request::of(Request::fit, scenarioWith("pasture"), "calibrate")}};
        study_.assign(
            {{"calibrate.evaluations", 16.0}, {"calibrate.replicates", 3.0}, {"calibrate.parameters", "surge"}});
        const Scenario north = scenarioWith("drive-north", {{"run.steps", 20.0}});
        study_.add({"one", north, {.replicates = 2}, {typedAxis(north, "herd.fear", "1, 2")}});
        verifySources(study_, progress_);
        int computed = 0;
        std::tie(whole_, computed) = reopened();
        QCOMPARE(computed, 4);
    }

    void aResultIsOutOfDateOnlyIfItsInputsChange() {
        const auto setting = [](const char* key, double value) {
            return [=](Study& study) { study.assign({{key, value}}); };
        };
        QCOMPARE(staleAfter(setting("figure.width", 100)), "");
        QCOMPARE(staleAfter(setting("calibrate.replicates", 4)), "calibrate");
        QCOMPARE(staleAfter(setting("learn.interval", 1)), "");
        QCOMPARE(staleAfter(setting("analysis.cell", 3)), "analyse read, compare");
        QCOMPARE(staleAfter([](Study& study) { study.requests[0].scenario.set("herd.surge", 0.1); }), "calibrate");
        QCOMPARE(staleAfter(setting("herd.surge", 0.1)), "simulate, compare");
        QCOMPARE(staleAfter(setting("analysis.bins", 9)), "analyse read, compare, calibrate");
        QCOMPARE(staleAfter([](Study& study) { study.requests[1].design.seed = 2; }), "sweep one");
        const QString allOfTheData = "read, analyse read, simulate, compare, calibrate";
        QCOMPARE(staleAfter(setting("clean.smooth", 0.3)), allOfTheData);
        QCOMPARE(staleAfter([](Study& study) { study.checksums.begin()->second = "other bytes"; }), allOfTheData);
    }

    void aResultThatWasCutShortPutsWhatFollowsOutOfDate() {
        Evaluator evaluator = whole_;
        evaluator.put(readStage(), whole_.latest(readStage()));
        QVERIFY(evaluator.isFresh(readStage()) && !evaluator.isFresh(fitStage("calibrate")) &&
                !evaluator.isCached(fitStage("calibrate")));
    }

    void theCacheGivesTheSameResultsWithoutTheWork() {
        const auto [evaluator, computed] = reopened();
        QCOMPARE(computed, 0);
        QCOMPARE(textOf(evaluator), textOf(whole_));
    }

    void aDamagedOrMissingCacheIsRebuilt() {
        const std::filesystem::path folder = scratch_ / ".paper.drover-cache";
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            std::string bytes = contentsOf(entry.path());
            bytes.back() ^= 1;
            writeFile(entry.path(), bytes);
        }
        QCOMPARE(reopened().second, 4);
        QCOMPARE(reopened().second, 0);
        remove_all(folder);
        writeFile(folder, "not a folder");
        QCOMPARE(textOf(reopened().first), textOf(whole_));
    }
};

const bool evaluatorTest = enrol<EvaluatorTest>();

} // namespace drover::test

#include "evaluator_test.moc"
