#include "analysis/import/tables/stamp.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

class TimesTest : public QObject {
    Q_OBJECT

    static double secondsBetween(const std::string& first, const std::string& second,
                                 const std::vector<Assignment>& settings = {}) {
        const Tracks tracks =
            readText(fmt::format("time;id;x;y\n{};1;0;0\n{};1;1;1\n", first, second), settings).tracks;
        return tracks.frames.size() == 2 ? tracks.frames[1].time - tracks.frames[0].time : missing;
    }

private Q_SLOTS:
    void usualSpellingsAreRead() {
        const std::vector<std::tuple<std::string, std::string, double>> cases{
            {"2024-02-28 23:59:59", "2024-03-01T00:00:00.5Z", 86'401.5},
            {"2024/05/31 7:30", "2024/05/31 08:30:04 +0100", 4},
            {"31.05.2024 23:59:59,5", "01.06.2024 00:00:01", 1.5},
            {"31/05/2024 23:00", "01/06/2024 01:00", 7200},
            {"5/31/24 11:59 PM", "6/1/24 12:01\u202FAM", 120},
            {"01/02/2024 10:00:00", "01/02/2024 10:00:07", 7},
            {"Fri, 31 May 2024 23:59:00 GMT", "Jun 1st, 2024 12:00 am", 60},
            {"31-May-24 23:59", "01-Jun-24 00:00", 60},
            {"20240531T235958", "20240601T000001", 3},
            {"Tues, 3rd Sept 2024 0:30 a.m.", "September 3, 2024 1:30 P.M.", 13 * 3600},
            {"2024-05-31_07:30:00.1234567891234", "2024 May 31 07:30:01.123456789 GMT+0", 1},
            {"2024-05-31T07:30-03:30", "20240531T110001Z", 1},
            {"2024-05-3", "2024-05-31", 28 * 86'400},
            {"1 day, 0:00:00", "1 day, 0:00:02", 2},
            {"23:59:58", "0:00:03", 5},
            {"20240501105500", "20240501110000", 300},
            {"0 days 23:59:59", "1 days 00:00:01.5", 2.5},
            {"24:59:59", "25:00:01", 2},
            {"01:59.5", "02:00.0", 0.5},
            {"1717199998", "1717199999.1", 1.1},
            {"1717199998000", "1717199999100", 1.1}};
        for (const auto& [first, second, seconds] : cases) {
            const double found = secondsBetween(first, second);
            QVERIFY2(std::abs(found - seconds) < 1e-9, fmt::format("{} to {}", first, second).c_str());
        }
    }

    void aSpreadsheetsSerialDatesAreRead() {
        QCOMPARE(readText("date,time,x,y\n45425,23:59:59,0,0\n45426,00:00:01,0,0\n").tracks.frames[1].time, 2.0);
        QCOMPARE(readText("datetime,x,y\n45425.25,0,0\n45425.5,0,0\n").tracks.frames[1].time, 21'600.0);
    }

    void whatIsAmbiguousNamesItsSetting() {
        VERIFY_CONTAINS(messageOf<NeedsSettings>([] { secondsBetween("01/02/2024 10:00", "02/02/2024 10:00"); }),
                        "import.date_order");
        QCOMPARE(secondsBetween("01/02/2024 10:00", "02/02/2024 10:00", {{"import.date_order", "month-first"}}),
                 31 * 86'400.0);
        VERIFY_CONTAINS(messageOf<NeedsSettings>([] { secondsBetween("07:30", "07:31"); }), "import.clock");
        QCOMPARE(secondsBetween("07:30", "07:31", {{"import.clock", "minutes-seconds"}}), 1.0);
        VERIFY_CONTAINS(messageOf([] { secondsBetween("2024-05-31 07:30", "noon"); }),
                        R"(line 3, column "time": found "noon")");
    }

    void aClockThatIsCutShortIsNoStamp() {
        QVERIFY(parseStamp("2024-05-31 7:00:02"));
        for (const char* cut :
             {"7:", "7:00:", "2024-05-31 7:00:", "7:00: pm", "7:00:.5", "7::02", "7:00:02-", "7:00:02-x"})
            QVERIFY2(!parseStamp(cut), cut);
    }

    void anImpossibleTimeIsCounted() {
        const Recording recording = readText("date,time,x,y\n2015-09-10,7:00:00,0,0\n2015-09-10,25:00:01,0,0\n2015-02-"
                                             "30,7:00:02,0,0\n2015-09-10,07:00:03,0,0\n");
        QCOMPARE(recording.leftOut.counts.at("an impossible time"), 2U);
        QCOMPARE(recording.leftOut.places[0].where, "line 3");
    }

    void aSpeedAndAHeadingFitThePaths() {
        for (const char* heading : {"30", "0.5235987756", "60"}) { // degrees, radians, and by the compass
            const Tracks tracks =
                readText(fmt::format("t,id,x (m),y (m),speed (km/h),heading\n0,1,0,0,7.2,{0}\n1,1,1.732,1,7.2,{0}\n",
                                     heading))
                    .tracks;
            VERIFY_WITHIN(length(tracks.velocity[0] - Vec2{1.732, 1}), 0, 0.001);
        }
        VERIFY_CONTAINS(messageOf<NeedsSettings>([] { readText("t,x,y,speed,heading\n0,0,0,1,2\n0,1,1,1,3\n"); }),
                        "import.heading");
        QCOMPARE(readText("t,x,y,vx,vy\n0,1,2,3,4\n", {{"import.y", "down"}}).tracks.velocity[0], (Vec2{3, -4}));
    }
};

const bool timesTest = enrol<TimesTest>();

} // namespace drover::test

#include "times_test.moc"
