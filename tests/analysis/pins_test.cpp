#include "analysis/stages/read_stage.h"
#include "analysis/study/evaluator.h"
#include "analysis/study/mending.h"
#include "core/base/random.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

/// An edit stays with its animal.
class PinsTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    static std::vector<Vec2> pixelsIn(const Recording& recording, std::int64_t frame) {
        std::vector<Vec2> pixels;
        for (const Vec2 position :
             recording.tracks.herdOf(*recording.tracks.findFrame(recording.tracks.clips[0], frame)))
            pixels.push_back(recording.footage->pixelOf(frame, position));
        return pixels;
    }

private Q_SLOTS:
    void anEditOfFootageSurvivesOtherSettings() {
        const Tracks flock = flockToFilm(8, 30);
        film(flock, {.size = {480, 360}}, scratch_ / "flight.mp4");
        Study study = studyOf({scratch_ / "flight.mp4"});
        Evaluator results;
        Progress progress;
        const auto dataUnder = [&](const Study& one) {
            results.setStudy(one);
            return *results.evaluate(readStage(), {progress});
        };
        const Recording plain = dataUnder(study);
        const Frame& frame = plain.tracks.frames[15];
        const auto herd = plain.tracks.herdOf(frame);
        const auto alone = std::ranges::min_element(herd, {}, [&](Vec2 one) {
            return std::ranges::count_if(herd, [&](Vec2 other) { return length(other - one) < 40; });
        });
        const Vec2 pixel = plain.footage->pixelOf(15, *alone);
        addEdit(study, plain, plain.tracks.clips[0],
                {TrackEdit::Verb::remove,
                 {plain.tracks.animals[plain.tracks.animal[frame.begin + (alone - herd.begin())]].id},
                 {},
                 0,
                 29});

        for (const Assignment& change :
             std::vector<Assignment>{{"import.scale", 0.05},
                                     {"video.method", "contrast"},
                                     {"video.region", fmt::format("{}, 0, 480, 360", pixel.x - 60)},
                                     {"video.from", 0.8}}) {
            Study changed = study;
            changed.assign({change});
            const std::vector<Vec2> left = pixelsIn(dataUnder(changed), 15);
            changed.unset("clean.edits");
            std::vector<Vec2> gone = pixelsIn(dataUnder(changed), 15);
            std::erase_if(gone, [&](Vec2 one) { return std::ranges::count(left, one) > 0; });
            QVERIFY2(gone.size() == 1 && length(gone[0] - pixel) < 6, change.key.c_str()); // a sheep is 20 px long
        }

        study.assign({{"video.region",
                       fmt::format("{}, 0, {}, 360", pixel.x < 240 ? 480 : 0, pixel.x + (pixel.x < 240 ? 20 : -20))}});
        const Recording without = dataUnder(study);
        VERIFY_CONTAINS(without.edits.at(0).whyNot, "no one track");
        VERIFY_CONTAINS(joined(without.warnings), "not applied");
        study.unset("clean.edits");
        QCOMPARE(csvOf(without.tracks), csvOf(dataUnder(study).tracks));
    }

    void aNeighbourIsNotTakenForAnAnimalThatHasAGap() {
        std::string text = "frame,id,x,y,confidence\n";
        for (int frame = 0; frame < 60; ++frame)
            for (const auto& [id, y] : {std::pair{1, 0}, {2, 1}, {3, 500}})
                text +=
                    fmt::format("{},{},{},{},{}\n", frame, id, frame, y, id == 1 && std::abs(frame - 30) < 6 ? 0.3 : 1);
        const Recording made =
            readText(text, {{"clean.edits", "delete 1@30,30,0 0 59"}, {"clean.min_confidence", 0.5}});
        QVERIFY(made.tracks.herdAnimals() == 3 && !made.edits.at(0).whyNot.empty());
    }

    /// The tracker is run again and numbers the animals otherwise, and then a scale is given.
    void editsOfATableSurviveOtherIdsAndAScale() {
        Random random(static_cast<std::uint64_t>(movedSeed(1)), 0, 0, Purpose::placement);
        const auto below = [&](int limit) { return static_cast<int>(limit * random.uniform()); };
        const auto write = [&](int firstId) {
            std::string text = "frame,id,x_px,y_px\n";
            for (int frame = 0; frame < 20; ++frame)
                for (int a = 0; a < 6; ++a)
                    text += fmt::format("{},{},{},{}\n", frame, (a + firstId) % 6, 3 * frame + a, 40 * a + frame % 2);
            return scratch_.write("table.csv", text);
        };
        const auto pathsIn = [](const Tracks& tracks, double scale) {
            std::vector<QString> paths(tracks.animals.size());
            for (std::size_t row = 0; row < tracks.position.size(); ++row)
                paths[tracks.animal[row]] += asText(fmt::format("{:.0f},{:.0f} ", tracks.position[row].x / scale + 1000,
                                                                tracks.position[row].y / scale + 1000));
            std::ranges::sort(paths);
            return paths;
        };
        for (int round = 0; round < 20; ++round) {
            Study study = studyOf({write(0)});
            for (int made = 0; made < 4; ++made) {
                const Recording now = dataOf(study);
                const int frame = 1 + below(17);
                const Frame& at = now.tracks.frames[frame];
                const int count = static_cast<int>(at.end - at.begin);
                const int one = below(count);
                const auto idOf = [&](int row) {
                    return now.tracks.animals[now.tracks.animal[at.begin + row % count]].id;
                };
                TrackEdit edit{std::array{TrackEdit::Verb::swap, TrackEdit::Verb::cut, TrackEdit::Verb::remove,
                                          TrackEdit::Verb::move}[below(4)],
                               {idOf(one)},
                               {},
                               frame,
                               frame + 1,
                               {-50.0 - 30 * made, 7}};
                if (edit.verb == TrackEdit::Verb::swap) edit.other.id = idOf(one + 1);
                addEdit(study, now, now.tracks.clips[0], edit);
            }
            const auto expected = pathsIn(dataOf(study).tracks, 1);
            write(1 + below(5));
            study.assign({{"import.scale", 0.02}});
            QVERIFY2(pathsIn(dataOf(study).tracks, 0.02) == expected, study.recordings[0].text("clean.edits").c_str());
        }
    }
};

const bool pinsTest = enrol<PinsTest>();

} // namespace drover::test

#include "pins_test.moc"
