#include "analysis/import/read_recording.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

class LongTableTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view clean = "t,id,x,y\n0,1,1.5,-2\n0,2,1234.5,4\n0.5,1,2,-2.25\n0.5,2,1235,5\n";

private Q_SLOTS:
    void aTableReadsTheSameHoweverItWasSaved_data() {
        QTest::addColumn<QByteArray>("text");
        const QString plain = QString::fromUtf8(clean);
        const auto row = [](const char* name, const QString& text) { QTest::newRow(name) << text.toUtf8(); };
        row("CRLF and a mark", "\uFEFF" + QString(plain).replace("\n", "\r\n"));
        row("CR", QString(plain).replace("\n", "\r"));
        row("no last line end", plain.chopped(1));
        row("tabs", QString(plain).replace(",", "\t"));
        row("aligned with spaces", "  " + QString(plain).replace(",", "   "));
        row("padded", QString(plain).replace(",", " , "));
        row("semicolons and decimal commas", QString(plain).replace(",", ";").replace(".", ","));
        row("sep line", "sep=|\n" + QString(plain).replace(",", "|"));
        row("title, comment and empty rows",
            "Drive of 3 May,,,\n# by drone\n\n" + QString(plain).replace("\n", "\n,,,\n"));
        row("quoted, with thousands",
            "\"t\",\"id\",\"x\",\"y\"\n0,\"1\",\"1.5\",-2\n0,2,\"1,234.5\",4\n0.5,1,2,-2.25\n0.5,2,\"1,235\",5\n");
        row("other names, order and an index",
            ",Pos_Y,Track ID,POS X,Time "
            "(ms)\n0,5,2.0,1235,500\n1,-2,1.0,+1.5,0\n2,4,2.0,1234.5,0\n3,-2.25,1.0,2,500\n");
        row("two files joined", plain + "t,id,x,y\n");
        const auto utf16 = QByteArray(reinterpret_cast<const char*>(plain.utf16()), 2 * plain.size());
        QTest::newRow("UTF-16") << "\xFF\xFE" + utf16;
        QTest::newRow("UTF-16 without a mark") << utf16;
        QTest::newRow("Windows-1252") << "P\xE2turage\n" + plain.toUtf8();
    }

    void aTableReadsTheSameHoweverItWasSaved() {
        QFETCH(QByteArray, text);
        QCOMPARE(csvOf(readText(text.toStdString()).tracks), csvOf(readText(clean).tracks));
    }

    void badInputNamesTheFileThePlaceAndTheCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << "" << "table.csv: the file is empty";
        QTest::newRow("header only") << "t,x,y\n" << "a header but no rows";
        QTest::newRow("no y") << "t,id,x\n0,1,2\n" << "table.csv: line 1: the column for y is missing";
        QTest::newRow("no time") << "id,x,y\n0,1,2\n" << "the time (t) or the frame is missing";
        QTest::newRow("text") << "t,x,y\n0,1,2\n\n1,oops,2\n"
                              << R"(table.csv: line 4, column "x": found "oops", where a number)";
        QTest::newRow("no header") << "0,1,2,3\n1,1,2,3\n" << "--columns";
        QTest::newRow("two x") << "t,x,X,y\n0,1,2,3\n" << "could both be x";
        QTest::newRow("ambiguous comma") << "t\tx\ty\n0\t1,234\t2\n" << "import.decimal";
        QTest::newRow("open quote") << "t,x,y\n0,1,2\n1,\"1,2\n" << "line 3: a quote is opened";
        QTest::newRow("too many cells") << "t,x,y\n0,1,2\n1,1,2\n2,1,5,2\n" << "line 4: found 4 cells";
        QTest::newRow("half a frame") << "frame,x,y\n0.5,1,2\n" << "a whole number";
        QTest::newRow("time runs back") << "frame,t,x,y\n0,5,1,2\n1,4,1,2\n" << "time must rise";
        QTest::newRow("huge") << "t,x,y\n0,1e200,2\n" << "within";
        QTest::newRow("binary") << QString("ELF\3\4") + QChar(0) + "rest" << "not a text file";
    }

    void badInputNamesTheFileThePlaceAndTheCause() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(messageOf([&] { readText(text.toStdString()); }), message);
    }

    void whatIsLeftOutIsCounted() {
        const Recording recording = readText("frame,id,x,y\n0,a,1,2\n0,a,9,9\n1,a,NA,2\n2,a,inf,2\n,a,1,1\n3,a,1,2\n");
        QCOMPARE(recording.tracks.position.size(), 2U);
        QCOMPARE(recording.tracks.position[0].x, 1.0);
        QCOMPARE(recording.leftOut.counts.at("no position"), 2U);
        QCOMPARE(recording.leftOut.counts.at("no time or frame"), 1U);
        QCOMPARE(recording.leftOut.counts.at("the same animal and frame as another"), 1U);
    }

    void unitsAreConvertedButNeverGuessed() {
        QVERIFY(readText("frame,x,y\n0,1,2\n").tracks.units == Units({"unit", "frame"}));
        const Tracks inCentimetres = readText("t,x (cm),y (cm)\n0,150,2\n").tracks;
        QCOMPARE(inCentimetres.units.length, "m");
        QCOMPARE(inCentimetres.position[0].x, 1.5);
        const Tracks given =
            readText("5 7 10 20\n10 7 30 20\n",
                     {{"import.columns", "frame=1,id=2,x=3,y=4"}, {"import.fps", 25.0}, {"import.scale", 0.1}})
                .tracks;
        QVERIFY(given.units == Units());
        QCOMPARE(given.frames[1].time, 0.4);
        QCOMPARE(given.position[1].x, 3.0);
    }

    void aFrameRateRescalesOnlyVelocitiesThatArePerFrame() {
        const std::vector<Assignment> rate{{"import.fps", 10.0}};
        QCOMPARE(readText("frame,id,x,y,vx,vy\n0,1,0,0,2,0\n1,1,2,0,2,0\n", rate).tracks.velocity[0].x, 20.0);
        QCOMPARE(readText("frame,id,x,y,vx,vy\n0,1,0,0,20,0\n1,1,2,0,20,0\n", rate).tracks.velocity[0].x, 20.0);
    }

    void awkwardNamesReadBackUnchanged() {
        const Tracks tracks = readText("trial,t,id,x,y\n\"a,\"\"b\"\"\",0,=SUM(A1),1,2\n#2,0,<b>,1,2\n").tracks;
        QCOMPARE(tracks.trials, (std::vector<std::string>{"#2", "a,\"b\""}));
        VERIFY_CONTAINS(csvOf(tracks), ",'=SUM(A1),");
        QCOMPARE(readText(csvOf(tracks)).tracks.animals[1].id, "=SUM(A1)");
        QCOMPARE(csvOf(readText(csvOf(tracks)).tracks), csvOf(tracks));
    }

    void severalFilesAreSeveralTrials() {
        const Scratch scratch;
        scratch.write("herd/monday.csv", clean);
        scratch.write("herd/tuesday.csv", clean);
        QCOMPARE(read(scratch / "herd").tracks.trials, (std::vector<std::string>{"monday", "tuesday"}));
        scratch.write("herd/wednesday.csv", "t,id,x (m),y (m)\n0,1,1,1\n");
        VERIFY_CONTAINS(messageOf([&] { read(scratch / "herd"); }), "monday.csv, tuesday.csv need a scale");
    }
};

const bool longTableTest = enrol<LongTableTest>();

} // namespace drover::test

#include "long_table_test.moc"
