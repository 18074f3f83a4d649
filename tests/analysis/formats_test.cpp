#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover::test {

class FormatsTest : public QObject {
    Q_OBJECT

    /// `pattern` for each frame and animal of a herd that turns left. It may name f, id, x, up (y) and down (y in an
    /// image).
    static std::string rowsOf(std::string_view pattern, int firstAnimal = 0, int endAnimal = 3, int firstFrame = 0,
                              int endFrame = 6) {
        std::string text;
        for (int f = firstFrame; f < endFrame; ++f) {
            for (int a = firstAnimal; a < endAnimal; ++a) {
                const int x = 100 + 40 * a + 8 * f;
                const int down = 300 + 30 * a - f * f;
                text += fmt::format(fmt::runtime(pattern), fmt::arg("f", f), fmt::arg("id", a + 1), fmt::arg("x", x),
                                    fmt::arg("up", -down), fmt::arg("down", down), fmt::arg("left", x - 5),
                                    fmt::arg("top", down - 4), fmt::arg("right", x + 5), fmt::arg("bottom", down + 4),
                                    fmt::arg("across", x / 1024.0), fmt::arg("below", down / 512.0));
            }
        }
        return text;
    }

    static std::string wideRows(std::string_view start, std::string_view each) {
        std::string text;
        for (int f = 0; f < 6; ++f) text += rowsOf(start, 0, 1, f, f + 1) + rowsOf(each, 0, 3, f, f + 1) + "\n";
        return text;
    }

    std::vector<std::pair<std::string, std::filesystem::path>> everyFormat() const {
        const auto kept = [](const char* name) { return keptFile(std::string("formats/") + name); };
        std::string cvat = "<?xml version=\"1.0\"?>\n<annotations>";
        for (int a = 0; a < 3; ++a) {
            scratch_.write(fmt::format("animals/{}.csv", a + 1), "frame,x,y\n" + rowsOf("{f},{x},{up}\n", a, a + 1));
            scratch_.write(fmt::format("ethovision/Track-Subject {}.txt", a + 1),
                           fmt::format("\"Number of header lines:\";\"7\";\n\"Trial name\";\"Trial   1\";\n\"Arena "
                                       "name\";\"Arena 1\";\n\"Subject name\";\"{}\";\n\n",
                                       a + 1) +
                               "\"Trial time\";\"Recording time\";\"X center\";\"Y "
                               "center\";\"Direction\";\n\"s\";\"s\";\"cm\";\"cm\";\"deg\";\n" +
                               rowsOf("0.{f};0.{f};{x};{up};\"-\";\n", a, a + 1));
            scratch_.write(fmt::format("trex/{}.csv", a + 1),
                           "frame,X (cm),Y (cm),X#wcentroid (cm),Y#wcentroid (cm),frame,missing\n" +
                               rowsOf("{f}.000,0,0,{x},{down},{f},0.000\n", a, a + 1) + "6,0,0,1,1,6,1.000\n");
            cvat += fmt::format("<track id={0}{1}{0} label={0}ewe{0}>", '"', a + 1) +
                    rowsOf("<box frame=\"{f}\" xtl=\"{left}\" ytl=\"{top}\" xbr=\"{right}\" ybr=\"{bottom}\" "
                           "outside=\"0\"/>\n",
                           a, a + 1) +
                    R"(<box frame="6" xtl="0" ytl="0" xbr="1" ybr="1" outside="1"/></track>)";
        }
        scratch_.write("animals/notes.txt", "Collars were fitted in May.\n");
        for (int f = 0; f < 6; ++f)
            scratch_.write(fmt::format("labels/clip_{}.txt", f),
                           rowsOf("0 {across} {below} 0.01 0.01 0.9 {id}\n", 0, 3, f, f + 1));
        scratch_.write("mot/seqinfo.ini", "[Sequence]\nframeRate=10\n");
        scratch_.write("mot/gt/gt.txt", rowsOf("{f},{id},{left},{top},10,8,1,1,1\n") + "5,9,1,1,1,1,0,7,1\n");
        scratch_.write("idtrackerai/attributes.json", R"({"frames_per_second": 10})");
        scratch_.write("idtrackerai/trajectories.csv",
                       "seconds,x1,y1,x2,y2,x3,y3\n" + wideRows("0.{f}01", ",{x},{down}"));
        return {
            {"long table", kept("long.csv.gz")},
            {"long table", kept("long.xlsx")},
            {"long table", scratch_ / "animals"},
            {"long table", kept("merged.xlsx")},
            {"long table",
             scratch_.write("r.txt", "\"frame\" \"id\" \"x\" \"y\"\n" + rowsOf("\"{f}{id}\" {f} {id} {x} {up}\n"))},
            {"long table", scratch_.write("steps.csv", "id,x,y,step,time\n" + rowsOf("{id},{x},{up},0.12,{f}\n"))},
            {"long table",
             scratch_.write("numpy.txt", "# frame id x y\n" + rowsOf("{f}.000e+00 {id}.000e+00 {x} {up}\n"))},
            {"wide table", scratch_.write("wide.csv", "frame,x1,y1,x2,y2,x3,y3\n" + wideRows("{f}", ",{x},{up}"))},
            {"wide table",
             scratch_.write("named.csv", "Frame;1_X;1_Y;2_X;2_Y;3_X;3_Y\n" + wideRows("{f}", ";{x},0;{up},0"))},
            {"FastTrack", scratch_.write("tracking.txt", "xHead\tyHead\txBody\tyBody\timageNumber\tid\n" +
                                                             rowsOf("0\t0\t{x}\t{down}\t{f}\t{id}\n"))},
            {"trackR",
             scratch_.write("trackr.csv", "id,x,y,size,frame,track,ignore,track_fixed\n" +
                                              rowsOf("{x},{x},{up},9,{f},7,FALSE,{id}\n") + "1,1,1,1,1,8,TRUE,8\n")},
            {"MOTChallenge", scratch_ / "mot"},
            {"MOTChallenge", scratch_.write("result.txt", rowsOf("{f},{id},{left},{top},10,8,0.9,-1,-1,-1\n"))},
            {"Ultralytics", scratch_ / "labels"},
            {"CVAT", scratch_.write("cvat.xml", cvat + "</annotations>")},
            {"DeepLabCut",
             scratch_.write("dlc.csv",
                            "scorer,s,s,s,s,s,s,s,s,s\nindividuals,1,1,1,2,2,2,3,3,3\nbodyparts,b,b,b,b,b,b,b,b,b\n"
                            "coords,x,y,likelihood,x,y,likelihood,x,y,likelihood\n" +
                                wideRows("{f}", ",{x},{down},0.99"))},
            {"DeepLabCut", kept("deeplabcut-fixed.h5")},
            {"DeepLabCut", kept("deeplabcut-table.h5")},
            {"SLEAP", scratch_.write("sleap.csv", "track,frame_idx,instance.score,b.y,a.score,a.x,b.x,a.y,b.score\n" +
                                                      rowsOf("{id},{f},1,{top},1,{left},{right},{bottom},1\n"))},
            {"SLEAP", kept("sleap.h5")},
            {"idtracker.ai", scratch_ / "idtrackerai"},
            {"idtracker.ai", kept("idtrackerai.h5")},
            {"TRex", scratch_ / "trex"},
            {"TRex", kept("trex")},
            {"TrackMate", scratch_.write("spots.csv", "ID,TRACK_ID,POSITION_X,POSITION_Y,POSITION_T,FRAME\nSpot "
                                                      "ID,Track ID,X,Y,T,Frame\nSpot ID,Track ID,X,Y,T,Frame\n"
                                                      ",,(pixel),(pixel),(sec),\n" +
                                                          rowsOf("{x}{f},{id},{x},{down},0.{f},{f}\n"))},
            {"PeTrack", scratch_.write("petrack.txt", "# framerate: 10 fps\n# id frame x/cm y/cm z/cm\n" +
                                                          rowsOf("{id} {f} {x} {up} 170\n"))},
            {"movement", kept("movement.nc")},
            {"VIA",
             scratch_.write(
                 "via.csv",
                 "filename,file_size,file_attributes,region_count,region_id,region_shape_attributes,region_"
                 "attributes\n" +
                     rowsOf(
                         R"(f{f}.png,1,"{{""frame"":{f}}}",3,0,"{{""name"":""rect"",""x"":{left},""y"":{top},""width"":10,""height"":8}}","{{""track"":""{id}""}}")"
                         "\n"))},
            {"AnimalTA",
             scratch_.write("animalta.csv", "Frame;Time;Arena;Ind;X;Y\n" + rowsOf("{f};0.{f};0;{id};{x};{down}\n"))},
            {"EthoVision", scratch_ / "ethovision"},
            {"arrays", kept("array.npy")},
            {"arrays", kept("array.npz")},
            {"arrays", kept("array.mat")},
            {"arrays", kept("array.h5")},
        };
    }

    static Recording plainly(const std::filesystem::path& file) {
        return read(file, {{"import.scale", 1.0}, {"import.image_size", Pair{1024, 512}}});
    }

    static std::string positionsOf(const Tracks& tracks) {
        std::string text;
        for (const Frame& frame : tracks.frames)
            for (std::size_t row = frame.begin; row < frame.end; ++row)
                text += fmt::format("{},{},{},{}\n", frame.number, tracks.animals[tracks.animal[row]].id,
                                    tracks.position[row].x, tracks.position[row].y);
        return text;
    }

    Scratch scratch_;

private Q_SLOTS:
    void everyFormatGivesTheSameHerdTurningLeft() {
        for (const auto& [format, file] : everyFormat()) {
            const Recording recording = plainly(file);
            QCOMPARE(asText(file.string() + recording.format), asText(file.string() + format));
            QCOMPARE(asText(file.string() + positionsOf(recording.tracks)),
                     asText(file.string() + rowsOf("{f},{id},{x},{up}\n")));
            QCOMPARE(csvOf(readText(csvOf(recording.tracks)).tracks), csvOf(recording.tracks));
        }
    }

    void statedFrameRatesAndUnitsAreUsed() {
        everyFormat();
        for (const auto& file :
             {scratch_ / "mot", scratch_ / "idtrackerai", scratch_ / "spots.csv", scratch_ / "petrack.txt",
              keptFile("formats/trex"), keptFile("formats/idtrackerai.h5")})
            QCOMPARE(read(file).tracks.frames[3].time, 0.3);
        QCOMPARE(read(keptFile("formats/long.xlsx")).tracks.frames[5].time, 5.0);
        QCOMPARE(read(scratch_ / "petrack.txt").tracks.position[0].x, 1.0);
        QVERIFY(read(scratch_ / "cvat.xml").tracks.units == Units({"px", "frame"}));
        QCOMPARE(read(keptFile("formats/trex"), {{"import.fps", 5.0}}).tracks.frames[3].time, 0.6);
    }

    void dogsAndBodyPartsCanBeChosen() {
        const Tracks tracks =
            read(keptFile("formats/deeplabcut-table.h5"), {{"import.parts", "nose"}, {"import.dogs", "3"}}).tracks;
        QVERIFY(tracks.position[0].x == 102 && tracks.herdAnimals() == 2 && tracks.animals[2].role == Role::dog);
        QCOMPARE(readText("frame,id,class,x,y\n0,1,ewe,0,0\n0,2,Collie,1,1\n", {{"import.dogs", "collie"}})
                     .tracks.herdAnimals(),
                 1U);
        VERIFY_CONTAINS(
            messageOf<NeedsSettings>([] { read(keptFile("formats/deeplabcut-fixed.h5"), {{"import.parts", "nse"}}); }),
            "Did you mean \"nose\"?");
    }

    void whatIsUnclearNamesItsSetting() {
        everyFormat();
        VERIFY_CONTAINS(messageOf<NeedsSettings>([&] { read(scratch_ / "labels"); }), "import.image_size");
        const auto square = scratch_.write(
            "square.npy", std::string("\x93NUMPY\x01\x00\x40\x00", 10) +
                              fmt::format("{:<64}", "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 2), }") +
                              "abcdefgh");
        VERIFY_CONTAINS(messageOf<NeedsSettings>([&] { read(square); }), "import.axes");
        QCOMPARE(read(square, {{"import.axes", "xy, animal, frame"}}).tracks.position[1], (Vec2{'c', 'g'}));
    }

    /// At 60° north, 0.001° is 111.4 m north or 55.8 m east.
    void latitudeAndLongitudeBecomeMetres() {
        const std::string fixes = R"(<trkpt lat="60" lon="179.9995"><time>2024-05-01T10:00:00Z</time></trkpt>
            <trkpt lat="60.001" lon="-179.9995"><time>2024-05-01T12:00:10+02:00</time></trkpt>)";
        const std::string movebank = "visible,timestamp,location_long,location_lat,individual_local_identifier\n"
                                     "true,2024-05-01 10:00:00.000,179.9995,60,a\nfalse,2024-05-01 "
                                     "10:00:05.000,0,0,a\ntrue,2024-05-01 10:00:10.000,-179.9995,60.001,a\n";
        for (const std::string& text : {"<gpx><trk><trkseg>" + fixes + "</trkseg></trk></gpx>", movebank}) {
            const Tracks tracks = readText(text).tracks;
            QVERIFY(tracks.units == Units() && tracks.frames.size() == 2 && tracks.frames[1].time == 10);
            VERIFY_WITHIN(length(tracks.position[1] - tracks.position[0] - Vec2{55.8, 111.4}), 0, 0.1);
            QCOMPARE(csvOf(readText(csvOf(tracks)).tracks), csvOf(tracks));
        }
    }

    void hemispheresAreHeededAndAnAccelerometerIsNot() {
        const std::string signs = csvOf(readText("t,lat,lon\n0,-45,-6\n1,-45.001,-6.001\n").tracks);
        QCOMPARE(csvOf(readText("t,lat,lon,x,y\n0,45S,6° W,9,9\n1,45.001S,6.001W,8,8\n2,0,0,1,1\n").tracks), signs);
        QCOMPARE(csvOf(readText("t,LATITUDE,N/S,LONGITUDE,E/W\n0,45,S,6,W\n1,45.001,S,6.001,W\n").tracks), signs);
    }

    void whatLooksMisreadGetsAWarning() {
        const auto warningsOf = [](std::string_view text) { return joined(readText(text).warnings); };
        VERIFY_CONTAINS(messageOf<NeedsSettings>([] { readText("t,id,x,y\n45413.5,a,1,1\n45413.501,a,2,1\n"); }),
                        "import.time_unit");
        VERIFY_CONTAINS(warningsOf("t,id,x,y\n0,1,1,1\n1,2,2,1\n2,3,3,1\n"), "only number the rows");
        VERIFY_CONTAINS(warningsOf("t,Serial No,x,y\n0,1,1,1\n0,2,2,1\n"), "--columns id=NAME");
        VERIFY_CONTAINS(warningsOf("t,id,x,y\n0,1,5,5\n1,1,0,0\n2,1,0,0\n3,1,0,0\n"), "exactly 0, 0");
    }

    void aFileThatIsCutShortIsRefusedByName() {
        for (const auto& [format, file] : everyFormat()) {
            if (is_directory(file) || file.extension() == ".csv" || file.extension() == ".txt") continue;
            const std::string whole = contentsOf(file);
            for (const std::size_t size : {std::size_t{20}, whole.size() / 2, whole.size() - 9})
                VERIFY_CONTAINS(file.string() + messageOf([&] {
                                                    read(scratch_.write("cut.bin", whole.substr(0, size)));
                                                }).toStdString(),
                                "cut.bin");
        }
        VERIFY_CONTAINS(messageOf([] { readText("t,id,x,y\n0,1,2,3\n1,1,2"); }),
                        "line 3: the file ends after 3 of 4 cells");
    }

    void aDamagedFileIsReadOrRefusedButNeverCrashes() {
        Random random(1, 0, 0, Purpose::placement);
        for (const auto& [format, file] : everyFormat()) {
            for (int attempt = 0; attempt < 25 && !is_directory(file) && file.extension() != ".h5"; ++attempt) {
                std::string bytes = contentsOf(file);
                for (int hit = 0; hit < 3; ++hit) bytes[random.below(bytes.size())] = static_cast<char>(random.bits());
                const QString message = messageOf([&] {
                    QVERIFY(std::ranges::all_of(read(scratch_.write("hit.bin", bytes)).tracks.position, isFinite));
                });
                QVERIFY2(message.isEmpty() || message.contains("hit.bin"), qPrintable(message));
            }
        }
    }

    void wrongKindsAndVastClaimsAreRefused() {
        VERIFY_CONTAINS(messageOf([] { read(keptFile("formats/pickled.npy")); }), "pickled Python objects");
        VERIFY_CONTAINS(messageOf([] { read(keptFile("formats/vast.h5")); }), "over the limit");
        VERIFY_CONTAINS(messageOf([] { readText("%PDF-1.4\n"); }), "a PDF document");
        VERIFY_CONTAINS(messageOf([] { readText("<html><body>Sign in</body></html>\n"); }), "not a table of tracks");
        VERIFY_CONTAINS(messageOf([] { readText("t,x,y\n" + std::string(30'000, ',') + "1\n"); }), "20,000 columns");
        VERIFY_CONTAINS(messageOf([] { readText("t,x,y\n0,1," + std::string(17U << 20U, '1') + "\n"); }), "16 MiB");
        // Gzip members may be joined, and these hold a mebibyte in a kilobyte each.
        std::string bomb;
        for (int i = 0; i < 300; ++i) bomb += contentsOf(keptFile("formats/mebibyte.gz"));
        VERIFY_CONTAINS(messageOf([&] { readText(bomb); }), "unpacks to more than the limit");
    }

    void aFolderOfFoldersIsTrialsAndAMixedOneIsRefused() {
        for (const char* name : {"days/may/a.csv", "days/may/b.csv", "days/june/a.csv", "days/june/b.csv"})
            scratch_.write(name, "t,x,y\n0,1,1\n1,2,1\n");
        const Tracks tracks = read(scratch_ / "days").tracks;
        QVERIFY(tracks.trials == std::vector<std::string>({"june", "may"}) && tracks.herdAnimals() == 2);
        scratch_.write("days/may/c.npy", contentsOf(keptFile("formats/array.npy")));
        VERIFY_CONTAINS(messageOf([&] { read(scratch_ / "days"); }), "name the files to open");
    }
};

const bool formatsTest = enrol<FormatsTest>();

} // namespace drover::test

#include "formats_test.moc"
