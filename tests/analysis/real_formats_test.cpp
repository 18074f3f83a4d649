#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

class RealFormatsTest : public QObject {
    Q_OBJECT

    static Recording sample(const std::string& name) {
        return read(realData(name), {{"import.image_size", Pair{600, 600}}});
    }

private Q_SLOTS:
    void eachSampleHasItsReading() {
        struct Reading {
            const char* name;
            std::optional<std::size_t> observations, animals, frames;
            double fps = 0;
        };
        for (const Reading& expected :
             std::vector<Reading>{{"fish-video/tracking.txt", 2475},
                                  {"goats-gps", 57'423, 16, {}, 1},
                                  {"formats/trackr", 21'982, 81},
                                  {"aerial-sheep/labels", {}, {}, 47},
                                  {"formats/cvat", 42, 2},
                                  {"formats/deeplabcut/mouse_multi.csv", {}, 2, 27},
                                  {"formats/deeplabcut/two_mice.h5", {}, 2, 100},
                                  {"formats/sleap", 1573, 3}, // two more leap 900 px and back
                                  {"formats/idtrackerai/trajectories.h5", 4057, 8, {}, 28},
                                  {"formats/idtrackerai/trajectories_csv", 4057, 8, {}, 28},
                                  {"formats/trex-npz", 8480, 3, {}, 30},
                                  {"formats/trex-csv", 19, 1},
                                  {"formats/trackmate", 9343, 73},
                                  {"formats/petrack/040_c_56_h-.txt", 63'110, 75, {}, 25},
                                  {"formats/petrack/traj_UNI_CORR_500_01.txt", 25'536, 148, {}, 25},
                                  {"formats/movebank", {}, 2},
                                  {"formats/gpx", 296, 1},
                                  {"formats/arrays/test_trajectories.npy", 28'256, 100},
                                  {"sheep-drives/drives_data.mat", 119'784, 14, 8556, 10}}) {
            const Tracks tracks = sample(expected.name).tracks;
            const auto counts = [&](std::size_t observations, std::size_t animals, std::size_t frames) {
                return asText(fmt::format("{}: {}, {}, {}", expected.name, observations, animals, frames));
            };
            QCOMPARE(counts(tracks.herdObservations(), tracks.herdAnimals(), tracks.frames.size()),
                     counts(expected.observations.value_or(tracks.herdObservations()),
                            expected.animals.value_or(tracks.herdAnimals()),
                            expected.frames.value_or(tracks.frames.size())));
            if (expected.fps > 0) VERIFY_RELATIVE(1 / cadenceOf(tracks).interval, expected.fps, 1e-6);
            QVERIFY2(csvOf(readText(csvOf(tracks)).tracks) == csvOf(tracks), expected.name);
        }
        QCOMPARE(sample("formats/movebank").leftOut.counts.at("a mark as not visible"), 4U);
        VERIFY_CONTAINS(messageOf([] { sample("formats/arrays/test_trajectories_idtrackerai.npy"); }), "pickled");
    }

    void twoFormsOfOneRecordingAgree() {
        const Fit archive = analysisOf(sample("sheep-drives/drives_data.mat").tracks).law.value();
        const Fit table = analysisOf(read(sheepFile()).tracks).law.value();
        qInfo("archive %.4f + %.4f, table %.4f + %.4f", archive.line.intercept, archive.line.slope,
              table.line.intercept, table.line.slope);
        VERIFY_RELATIVE(archive.line.intercept, table.line.intercept, 0.001);
        VERIFY_RELATIVE(archive.line.slope, table.line.slope, 0.005);

        const Tracks binary = sample("formats/idtrackerai/trajectories.h5").tracks;
        const Tracks text = sample("formats/idtrackerai/trajectories_csv").tracks;
        QVERIFY(binary.animal == text.animal && binary.frames.back().time == text.frames.back().time);
        for (std::size_t row = 0; row < text.position.size(); ++row)
            VERIFY_WITHIN(length(binary.position[row] - text.position[row]), 0, 0.001);
    }

    void theGoatsLoseTheirOutlierAndGiveAProvisionalLaw() {
        const Recording goats = sample("goats-gps");
        const decltype(goats.leftOut.counts) causes{{"a lone fix far from the rest of its track", 1},
                                                    {"the same animal and frame as another", 2},
                                                    {"an impossible time", 1},
                                                    {"no position", 2}};
        QVERIFY(goats.leftOut.counts == causes);
        const Fit law = analysisOf(goats.tracks).law.value();
        qInfo("goats: %.1f + %.1f", law.line.intercept, law.line.slope);
        VERIFY_RELATIVE(law.line.slope, 170.0, 0.1);
        QCOMPARE(law.verdict, Verdict::direct);
        VERIFY_CONTAINS(joined(law.doubts), "another verdict (none)");
    }
};

const bool realFormatsTest = enrol<RealFormatsTest>(Needs::realData);

} // namespace drover::test

#include "real_formats_test.moc"
