#include "analysis/import/tables/body_centres.h"
#include "core/base/random.h"
#include "tests/support/advice.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>
#include <sys/file.h>

#include <QFile>

namespace drover::test {

/// The general rules that keep an ordinary file from being misread.
class MisreadTest : public QObject {
    Q_OBJECT

    /// Four animals that go two units east in each of 40 frames. `pattern` may name f, id, x, y, right and bottom, and
    /// t, which is the time at `rate` frames a second.
    static std::string walk(std::string_view pattern, double north = 0, double rate = 30, int frames = 40) {
        std::string text;
        for (int f = 0; f < frames; ++f) {
            for (int a = 1; a <= 4; ++a) {
                const double x = 100 + 2 * f + 7 * a;
                const double y = north + 50 * a;
                text += fmt::format(fmt::runtime(pattern), fmt::arg("f", f), fmt::arg("id", a), fmt::arg("x", x),
                                    fmt::arg("y", y), fmt::arg("right", x + 10), fmt::arg("bottom", y + 6),
                                    fmt::arg("t", f / rate), fmt::arg("lost", f % 10 == 3 ? 1 : 0)) +
                        '\n';
            }
        }
        return text;
    }

    Scratch scratch_;

private Q_SLOTS:
    void aCentreStaysPutWhateverPartIsHidden() {
        const std::array<Vec2, 4> shape{{{9, 0}, {3, 2}, {-2, -2}, {-10, 0}}};
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            Random random(seed, 0, 0, Purpose::analysis);
            std::vector<Vec2> points;
            std::vector<double> frames;
            for (int f = 0; f < 100; ++f) {
                frames.push_back(f);
                for (const Vec2 part : shape)
                    points.push_back(random.uniform(0, 1) < 0.25 ? Vec2{missing, missing}
                                                                 : Vec2{3.0 * f, 0} + turned(part, 0.02 * f));
            }
            const std::vector<Vec2> centres = bodyCentres(points, shape.size(), frames);
            VERIFY_AT_LEAST(std::ranges::count_if(centres, isFinite), 95);
            for (std::size_t f = 0; f < centres.size(); ++f)
                if (isFinite(centres[f])) {
                    VERIFY_AT_MOST(length(centres[f] - Vec2{3 * frames[f], 0}), 0.3);
                }
        }
    }

    void rowsOfBodyPartsGiveACentreAndAFacing() {
        const Tracks tracks =
            readText("frame,id,keypoint,x,y\n" + walk("{f},{id},nose,{right},{y}") + walk("{f},{id},tail,{x},{y}"))
                .tracks;
        QCOMPARE(tracks.position.size(), 160);
        QCOMPARE(tracks.position[0], (Vec2{112, 50}));
        QCOMPARE(tracks.body[0].bearing, 0.0);
    }

    void aBoxIsItsCentreHoweverItIsSpelt() {
        for (const char* corners : {"xmin,ymin,xmax,ymax", "x_min,y_min,x_max,y_max", "x1,y1,x2,y2",
                                    "Left,Top,Right,Bottom", "bbox_x1,bbox_y1,bbox_x2,bbox_y2", "xtl,ytl,xbr,ybr"})
            QCOMPARE(readText(fmt::format("frame,id,{}\n", corners) + walk("{f},{id},{x},{y},{right},{bottom}"),
                              {{"import.y", "up"}})
                         .tracks.position[0],
                     (Vec2{112, 53}));
        for (const char* sized :
             {"left,top,width,height", "bb_left,bb_top,bb_width,bb_height", "bbox_x,bbox_y,bbox_w,bbox_h"})
            QCOMPARE(readText(fmt::format("frame,id,{}\n", sized) + walk("{f},{id},{x},{y},10,6"), {{"import.y", "up"}})
                         .tracks.position[0],
                     (Vec2{112, 53}));
        const Tracks named =
            readText("frame,id,a,b,c,d,gone\n" + walk("{f},{id},{x},{y},{right},{bottom},{lost}"),
                     {{"import.y", "up"}, {"import.columns", "left=a,top=b,right=c,bottom=d,lost=gone"}})
                .tracks;
        QCOMPARE(named.position[0], (Vec2{112, 53}));
        QCOMPARE(named.position.size(), 4 * 36);
    }

    void repeatedRowsAreToldApartOrRefused() {
        const std::string rows = walk("a,{f},{id},{x},{y}") + walk("b,{f},{id},{x},{y}", 21);
        for (const char* name : {"video", "Arena", "session_id", "file"})
            QCOMPARE(readText(fmt::format("{},frame,id,x,y\n", name) + rows).tracks.trials.size(), 2);
        VERIFY_CONTAINS(messageOf([&] { readText("colour,frame,id,x,y\n" + rows); }), "\"colour\" tells them apart");
        QCOMPARE(readText("colour,frame,id,x,y\n" + rows, {{"import.repeats", "keep-first"}}).tracks.position.size(),
                 160);
    }

    void aCopyIsNotASecondTrial() {
        scratch_.write("twice/a.csv", "frame,id,x,y\n" + walk("{f},{id},{x},{y}"));
        scratch_.write("twice/a copy.csv", "frame;id;x;y\n" + walk("{f};{id};{x};{y}"));
        scratch_.write("twice/a_filtered.csv", "frame,id,x,y\n" + walk("{f},{id},{x},{y}", 0.5));
        scratch_.write("twice/b.csv", "frame,id,x,y\n" + walk("{f},{id},{x},{y}", 21));
        QCOMPARE(read(scratch_ / "twice").tracks.trials.size(), 2);
        QCOMPARE(read(scratch_ / "twice", {{"import.files", "trials"}}).tracks.trials.size(), 4);
        scratch_.write("twice/b2.csv", "frame,id,x,y\n" + walk("{f},{id},{x},{y}", 21.5));
        VERIFY_CONTAINS(messageOf([&] { read(scratch_ / "twice"); }), "two versions of one recording");
    }

    void placeholdersAreNotData() {
        const std::string table = "frame,id,x,y\n" + walk("{f},{id},{x},{y}");
        for (const char* place : {"0,0", "-1,-1", "-9999,-9999"}) {
            const std::string lost = table + fmt::format("40,1,{0}\n41,1,{0}\n", place);
            QCOMPARE(readText(lost).tracks.position.size(), 160);
            QCOMPARE(readText(lost, {{"import.placeholders", "keep"}}).tracks.position.size(), 162);
        }
        QCOMPARE(readText("frame,id,x,y\n0,1,1,1\n1,1,0,0\n2,1,-1,-1\n3,1,-2,-2\n").tracks.position.size(), 4);
        QCOMPARE(readText(table + "5,-1,3,4\n5,-1,30,40\n").tracks.position.size(), 162);
    }

    void theFrameRateComesFromTheWholeSpan() {
        for (const double rate : {24.0, 29.97, 30.0, 60.0}) {
            VERIFY_RELATIVE(
                1 / cadenceOf(readText("t,id,x,y\n" + walk("{t:.2f},{id},{x},{y}", 0, rate, 900)).tracks).interval,
                rate, 0.0005);
        }
        VERIFY_RELATIVE(
            1 / cadenceOf(readText("frame,t,id,x,y\n" + walk("{f},{t:.2f},{id},{x},{y}", 0, 120, 900)).tracks).interval,
            120.0, 0.0005);
    }

    void aRegionCanBeTypedInTheFilesOwnAxes() {
        const std::string table = "frame,id,x,y\n" + walk("{f},{id},{x},{y}");
        const auto rowsIn = [&](const char* region, const char* axes) {
            return readText(table, {{"import.y", "down"},
                                    {"import.scale", 0.1},
                                    {"clean.region", region},
                                    {"clean.region_in", axes}})
                .tracks.position.size();
        };
        QCOMPARE(rowsIn("0,0,500,120", "file"), 80);
        QCOMPARE(rowsIn("0,0,50,-12", "view"), 80);
    }

    void aReceiversLogIsReadToTheMetre() {
        // A hundredth of a minute of latitude is 18.5 m. The second sentence has no fix, and the third a wrong
        // checksum.
        const Recording log =
            read(scratch_.write("collar.nmea", "$GPRMC,235959,A,4807.000,N,01131.000,E,0,0,230324,,\n"
                                               "$GPRMC,000000,V,,,,,,,240324,,\n"
                                               "$GPRMC,000000,A,4907.000,N,01131.000,E,0,0,240324,,*00\n"
                                               "$GPRMC,000001,A,4807.010,N,01131.000,E,0,0,240324,,\n"));
        QCOMPARE(log.format, "NMEA");
        QCOMPARE(log.tracks.frames.back().time, 2.0);
        VERIFY_NEAR(log.tracks.position.back().y - log.tracks.position[0].y, 18.53, 0.02);
        QCOMPARE(log.leftOut.counts.size(), 2);
    }

    void otherKindsOfTableAreNamedWithALineThatConvertsThem() {
        VERIFY_CONTAINS(messageOf([&] { read(scratch_.write("a.parquet", "PAR1....PAR1")); }), "pandas.read_parquet");
        VERIFY_CONTAINS(messageOf([&] { read(scratch_.write("a.rds", std::string_view("X\n\0\0\0\3", 6))); }),
                        "readRDS");
    }

    void aFileThatAnotherProgramHoldsIsNotDamaged() {
        const std::filesystem::path copy = scratch_.write("held.h5", contentsOf(keptFile("formats/array.h5")));
        QFile held(copy);
        QVERIFY(held.open(QIODevice::ReadWrite));
        QCOMPARE(flock(held.handle(), LOCK_EX), 0);
        const Recording recording = read(copy);
        QCOMPARE(recording.tracks.position.size(), 18);
        QCOMPARE(std::ranges::count(recording.warnings, "file_held_open", &Warning::code), 1);
    }

    void allAdviceWorks() {
        const std::string rows = walk("a,{f},{id},{x},{y}") + walk("b,{f},{id},{x},{y}", 21);
        for (const std::string& table :
             {"colour,frame,id,x,y\n" + rows,
              "note,frame,id,x,y\n" + walk("a,{f},{id},{x},{y}") + walk("a,{f},{id},{x},{y}", 21),
              "frame,id,x,y\n" + walk("{f},7,{x},{y}"), "frame,id,x,y\n" + walk("{t},{id},{x},{y}"),
              "t,id,x,y,vx,vy\n" + walk("{t},{id},{x},{y},-60,0") + "0,9,0,0,0,0\n1,9,0,0,0,0\n2,9,0,0,0,0\n",
              "t (frames),id,x,y\n" + walk("{f},{id},{x},{y}"), "t,id,x,X,y\n" + walk("{t},{id},{x},{right},{y}"),
              "Gehege,t,id,x,y\n" + walk("a,{t},a{id},{x},{y}") + walk("b,{t},b{id},{x},{y}", 21)}) {
            const AdviceTried tried = tryAdvice(scratch_.write("advised.csv", table));
            QVERIFY2(tried.pieces > 0, table.substr(0, 50).c_str());

            QVERIFY2(tried.failures.isEmpty(), qPrintable(tried.failures));
        }
        for (const auto& entry : std::filesystem::directory_iterator(keptFile("formats")))
            QCOMPARE(tryAdvice(entry.path()).failures, "");
    }
};

const bool misreadTest = enrol<MisreadTest>();

} // namespace drover::test

#include "misread_test.moc"
