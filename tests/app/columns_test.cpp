#include "core/base/random.h"
#include "tests/support/advice.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

/// A column is judged by what it does, on made-up herds whose columns have names that Drover does not know.
class ColumnsTest : public QObject {
    Q_OBJECT

    struct Row {
        int frame = 0;
        int animal = 0;
        Vec2 at;
        std::string cell;
    };

    Scratch scratch_;

    /// Twelve animals that wander together, a metre a frame, with a further column.
    std::filesystem::path herdWith(const std::string& column, const std::function<void(Row&)>& change, int seed = 1,
                                   bool byCell = false) const {
        Random random(static_cast<std::uint64_t>(movedSeed(seed)), 0, 0, Purpose::placement);
        std::vector<Vec2> places(12);
        for (Vec2& place : places) place = 6 * Vec2{random.normal(), random.normal()};
        std::vector<Row> rows;
        double course = 0;
        for (int frame = 0; frame < 80; ++frame) {
            course += 0.2 * random.normal();
            for (int animal = 0; animal < 12; ++animal) {
                Vec2& place = places[static_cast<std::size_t>(animal)];
                place += direction(course + 0.3 * random.normal());
                change(rows.emplace_back(Row{frame, animal, place}));
            }
        }
        if (byCell) std::ranges::stable_sort(rows, {}, &Row::cell);
        std::string text = "t,id,x_m,y_m," + column + '\n';
        for (const Row& row : rows)
            text += fmt::format("{},{},{:.3f},{:.3f},{}\n", row.frame, row.animal, row.at.x, row.at.y, row.cell);
        return scratch_.write("herd.csv", text);
    }

    static Tracks advised(const std::filesystem::path& file) { return read(file, followingAdvice(file, {})).tracks; }
    static QString questionOn(const std::filesystem::path& file) {
        return messageOf<NeedsSettings>([&] { read(file); });
    }

private Q_SLOTS:
    void ordinaryColumnsAskNothing() {
        for (int seed = 1; seed <= 30; ++seed) {
            QCOMPARE(
                questionOn(herdWith(
                    "sex", [&](Row& row) { row.cell = row.animal < 1 + seed % 6 ? "M" : "F"; }, seed, seed % 2 == 0)),
                "");
            QCOMPARE(questionOn(herdWith(
                         "family", [&](Row& row) { row.cell = std::to_string(row.animal % (2 + seed % 4)); }, seed)),
                     "");
            QCOMPARE(
                questionOn(herdWith(
                    "behaviour",
                    [&](Row& row) { row.cell = (row.frame + seed * row.animal) % 20 < 5 ? "graze" : "walk"; }, seed)),
                "");
        }
        const std::vector<ColumnFate> fates{
            {"t", "t"}, {"id", "id"}, {"x_m", "x"}, {"y_m", "y"}, {"behaviour", "state"}};
        QVERIFY(read(scratch_ / "herd.csv").conventions.report.columns == fates);
    }

    void groupsThatWereApartAreAskedAbout() {
        const std::vector<std::pair<const char*, std::function<void(Row&)>>> signs{
            {"never near", [](Row& row) { row.at.y += row.animal < 6 ? 300 : 0; }},
            {"its own way",
             [](Row& row) { row.at = row.animal < 6 ? row.at : row.at - (row.frame % 10 - 5.0) * Vec2{0.9, -0.9}; }},
            {"start anew", [](Row& row) { row.at = {1.0 * row.frame + row.animal % 3, 2.0 * (row.animal * 5 % 12)}; }}};
        for (const auto& [sign, change] : signs) {
            const auto withItsGroup = [&, own = change](Row& row) {
                row.cell = row.animal < 6 ? "north" : "south";
                own(row);
            };
            const std::filesystem::path file =
                herdWith("Koppel", withItsGroup, 1, std::string_view(sign) == "start anew");
            VERIFY_CONTAINS(questionOn(file), sign);
            QCOMPARE(advised(file).trials.size(), 2U);
            QCOMPARE(read(file, {{"import.columns", "ignore=Koppel"}}).tracks.trials.size(), 1U);
        }
    }

    void aStrangerIsAskedAboutAndADogIsKnown() {
        for (const char* kind : {"Hund", "Border collie"}) {
            const std::filesystem::path file = herdWith("Art", [&](Row& row) {
                row.cell = row.animal == 3 ? kind : "Schaf";
                row.at.x -= row.animal == 3 ? 80 : 0;
            });
            QCOMPARE(questionOn(file).contains("Art"), kind[0] == 'H');
            QCOMPARE(advised(file).herdAnimals(), 11U);
        }
        QCOMPARE(read(herdWith("species", [](Row& row) { row.cell = "dog"; })).tracks.herdAnimals(), 12U);
    }

    void aColumnThatChangesWithAJumpIsAskedAbout() {
        const std::filesystem::path file = herdWith("Kachel", [](Row& row) {
            row.cell = row.frame < 40 ? "A" : "B";
            row.at.x -= row.frame < 40 ? 0 : 500;
        });
        VERIFY_CONTAINS(questionOn(file), "jumps whenever the column \"Kachel\" changes");
        VERIFY_RELATIVE(analysisOf(advised(file)).group.summaryOf("speed").mean, 0.97, 0.05);
    }

    void adviceKeepsTheColumnsThatWereChosen() {
        const std::filesystem::path file = herdWith("Koppel", [](Row& row) {
            row.cell = row.animal < 6 ? "a" : "b";
            row.at.y += row.animal < 6 ? 300 : 0;
        });
        VERIFY_CONTAINS(messageOf([&] { read(file, {{"import.columns", "id=2"}}); }), "--columns id=2,trial=Koppel");
    }

    void aDateMayBeSpreadOverColumns() {
        QCOMPARE(readText("Year,Month,Day,x,y\n2024,2,28,0,0\n2024,3,1,1,0\n").tracks.frames.back().time, 2 * 86'400.0);
        QCOMPARE(readText("Year,Month,Day,Hour,Minute,x,y\n2023,12,31,23,30,0,0\n2024,1,1,0,0,1,0\n")
                     .tracks.frames.back()
                     .time,
                 1800.0);
        QCOMPARE(readText("julian,time,x,y\n166,12:00:00,0,0\n167,13:00:00,1,0\n").tracks.frames.back().time,
                 25 * 3600.0);
    }

    void aZoneWithSeveralMeaningsIsAskedAbout() {
        const std::string inUtc = "id,time,x,y\n1,2024-06-01 06:00:00 UTC,0,0\n1,2024-06-01 06:05:00 UTC,1,0\n";
        const std::string later = inUtc + "1,2024-06-01 20:30:00 IST,2,0\n";
        VERIFY_CONTAINS(messageOf<NeedsSettings>([&] { readText(later); }), "IST has several meanings");
        QCOMPARE(readText(later, {{"import.zone", "Asia/Kolkata"}}).tracks.frames.back().time, 9 * 3600.0);
        // Only in India is this the time of the other rows.
        QCOMPARE(readText(inUtc + "1,2024-06-01 11:40:00 IST,2,0\n").tracks.frames.back().time, 600.0);
    }

    void aDoubtThatChangesTheResultIsAQuestion() {
        const std::string boxes = "frame,x,y,width,height\n0,10,10,4,2\n0,20,10,8,6\n";
        VERIFY_CONTAINS(messageOf<NeedsSettings>([&] { readText(boxes); }), "--columns left=x,top=y");
        QCOMPARE(readText(boxes, {{"import.columns", "x=x,y=y"}}).tracks.position[1].x, 20.0);
        QCOMPARE(readText(boxes, {{"import.columns", "left=x,top=y"}}).tracks.position[1].x, 24.0);

        const auto every = [&](double interval) {
            std::string text = "t,id,x,y\n";
            for (int row = 0; row < 40; ++row) text += fmt::format("{:.9f},1,{},0\n", row * interval, row);
            return scratch_.write("times.csv", text);
        };
        VERIFY_RELATIVE(advised(every(1.0 / 1440)).frames.back().time, 39 * 60.0, 1e-4);
        QCOMPARE(questionOn(every(1.0 / 500)), "");
    }

    void aFlagThatHasNoEffectIsAnError() {
        const std::string timed = herdWith("weight", [](Row& row) { row.cell = "50"; });
        const std::string collar = scratch_.write("c.gpx", R"(<gpx><trk><trkseg>
            <trkpt lat="50" lon="14"><time>2024-06-01T06:00:00Z</time></trkpt>
            <trkpt lat="50.0001" lon="14"><time>2024-06-01T06:01:00Z</time></trkpt></trkseg></trk></gpx>)");
        for (const auto& [file, setting] : {std::pair{timed, "import.dogs=Rex"},
                                            {timed, "clean.min_confidence=0.5"},
                                            {collar, "import.fps=25"},
                                            {collar, "import.scale=2"},
                                            {collar, "import.columns=id=2"}}) {
            for (const Finished& done : {runDrover({"inspect", file, "--set", setting}),
                                         runDrover({"analyze", file, "--set", setting, "--out", scratch_ / "idle"})}) {
                QCOMPARE(done.status, 2);
                VERIFY_CONTAINS(done.errors, "has no effect");
            }
        }
        // It is enough that one of the recordings needs it.
        const std::string withADog = scratch_.write("dog.csv", "t,id,x_m,y_m\n0,a,0,0\n0,b,1,0\n0,Rex,5,5\n");
        QCOMPARE(runDrover({"inspect", timed, withADog, "--set", "import.dogs=Rex"}).status, 0);
    }

    void pairsInACellMayHaveARowOfUnits() {
        const std::string rows = "0,a,\"(1, 2)\"\n1,a,\"(3, 4)\"\n";
        QCOMPARE(csvOf(readText("t,id,position\ns,-,\n" + rows).tracks),
                 csvOf(readText("t,id,position\n" + rows).tracks));
    }

    void convertKeepsTheColumnsThatItDoesNotUse() {
        const std::filesystem::path file =
            herdWith("weight", [](Row& row) { row.cell = std::to_string(50 + row.animal); });
        QCOMPARE(runDrover({"convert", file, "--out", scratch_ / "tracks.csv"}).status, 0);
        const QStringList lines = asText(contentsOf(scratch_ / "tracks.csv")).split('\n');
        QVERIFY(lines[0].endsWith(",length_unit,weight") && lines[2].endsWith(",m,51"));
        QCOMPARE(csvOf(read(scratch_ / "tracks.csv").tracks), csvOf(read(file).tracks));
    }
};

const bool columnsTest = enrol<ColumnsTest>();

} // namespace drover::test

#include "columns_test.moc"
