#include "analysis/stages/read_stage.h"
#include "analysis/stages/stage_registry.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/study_file.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace drover::test {

/// Many flights at the command line.
class FlightsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Finished track(const std::string& out, std::vector<std::string> more = {}) const {
        more.insert(more.begin(),
                    {"track", scratch_ / "calm", scratch_ / "dog", "--scale", "0.05", "--out", scratch_ / out});
        return runDrover(more);
    }
    static bool needsNoTracking(const std::filesystem::path& file) {
        Evaluator results(loadStudy(file).study);
        results.setCache(cacheOf(results.study(), file));
        const std::vector<Stage> stages = trackingStagesOf(results.study());
        return stages.size() == 3 &&
               std::ranges::all_of(stages, [&](const Stage& one) { return results.isCached(one); });
    }

private Q_SLOTS:
    void initTestCase() {
        filmShortFlight(scratch_ / "calm/DJI_0001.mp4", 1);
        filmShortFlight(scratch_ / "calm/DJI_0002.mp4", 2);
        filmShortFlight(scratch_ / "dog/DJI_0001.mp4", 3);
        QCOMPARE(track("whole").status, 0);
    }

    void eachFlightHasItsFolderAndAllHaveOneTable() {
        const Tracks all = read(scratch_ / "whole/tracks.csv").tracks;
        QCOMPARE(joined(all.trials), "DJI_0002, calm/DJI_0001, dog/DJI_0001");
        QCOMPARE(all.conditions.of("dog/DJI_0001"), "dog");
        QCOMPARE(contentsOf(scratch_ / "whole/DJI_0002/tracks.csv"),
                 csvOf(read(scratch_ / "calm/DJI_0002.mp4", {{"import.scale", 0.05}}).tracks));
        QCOMPARE(jsonIn(scratch_ / "whole/summary.json")["recordings"].toArray().size(), 3);
        QCOMPARE(read(scratch_ / "whole").tracks.herdObservations(), all.herdObservations());
        QVERIFY(needsNoTracking(scratch_ / "whole/flights.drover") && !exists(scratch_ / "whole/UNFINISHED"));
    }

    void itResumesAfterShardsAndAfterABadFlight() {
        QCOMPARE(track("parts", {"--shard", "2/3"}).status, 0);
        const std::filesystem::path bad = scratch_.write("calm/DJI_0000.mp4", "not a video");
        const Finished stopped = track("parts");
        remove(bad);
        QCOMPARE(stopped.status, 1);
        VERIFY_CONTAINS(stopped.errors, "1 of 4 flights already tracked");
        VERIFY_CONTAINS(stopped.errors, "DJI_0000.mp4");
        QVERIFY(exists(scratch_ / "parts/UNFINISHED") && !exists(scratch_ / "parts/summary.json"));
        VERIFY_CONTAINS(track("parts").errors, "3 of 3 flights already tracked");
        QCOMPARE(contentsOf(scratch_ / "parts/tracks.csv"), contentsOf(scratch_ / "whole/tracks.csv"));
    }

    void anEditMustNameItsFlight() {
        QCOMPARE(track("whole", {"--set", "clean.edits=delete 3 0 99"}).status, 2);
        const Finished edited =
            runDrover({"track", scratch_ / "whole/flights.drover", "--set", "DJI_0002:clean.edits=delete 3 0 99",
                       "--json", "--out", scratch_ / "edited"});
        QCOMPARE(edited.json()["data"]["edits"].toArray().size(), 1);
    }

    void aStudyIsNotTrackedAgain() {
        VERIFY_CONTAINS(runDrover({"track", scratch_ / "whole/flights.drover", "--out", scratch_ / "again"}).errors,
                        "3 of 3 flights already tracked");
    }

    void aVideoThatHasChangedIsTrackedAgain() {
        const auto tracksOf = [&](const char* source) {
            copy_file(scratch_ / source, scratch_ / "one.mp4", std::filesystem::copy_options::overwrite_existing);
            runDrover({"track", scratch_ / "one.mp4", "--scale", "0.05", "--out", scratch_ / "one"});
            return contentsOf(scratch_ / "one/tracks.csv");
        };
        QCOMPARE(tracksOf("dog/DJI_0001.mp4"), contentsOf(scratch_ / "whole/dog_DJI_0001/tracks.csv"));
        QCOMPARE(tracksOf("calm/DJI_0002.mp4"), contentsOf(scratch_ / "whole/DJI_0002/tracks.csv"));
    }

    void aBundleHasTheTracksAndTheFigures() {
        const std::filesystem::path file = scratch_ / "whole/flights.drover";
        Study study = loadStudy(file).study;
        study.figures = {{"fig1", {"law"}}};
        study.assign({{"analysis.checks", "never"}});
        saveStudy(study, file);
        QCOMPARE(runDrover(
                     {"run", file, "--figures", "none", "--out", scratch_ / "results", "--bundle", scratch_ / "bundle"})
                     .status,
                 0);
        rename(scratch_ / "bundle", scratch_ / "sent");
        QVERIFY(needsNoTracking(scratch_ / "sent/flights.drover") && exists(scratch_ / "sent/figures/fig1.pdf"));
        QCOMPARE(contentsOf(scratch_ / "sent/tracks.csv"), contentsOf(scratch_ / "whole/tracks.csv"));
        QCOMPARE(csvOf(dataOf(loadStudy(scratch_ / "sent/flights.drover").study).tracks),
                 contentsOf(scratch_ / "whole/tracks.csv"));
    }
};

const bool flightsTest = enrol<FlightsTest>();

} // namespace drover::test

#include "flights_test.moc"
