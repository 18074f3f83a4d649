#include "analysis/study/facts.h"
#include "tests/support/advice.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

/// The made-up files that follow public reports of faults, each with its right values.
class ReadingCasesTest : public QObject {
    Q_OBJECT

    static std::filesystem::path pathOf(const std::string& name) { return realData("../cases/reading/" + name); }

    static double valueOf(const std::string& name, const Tracks& tracks, const Analysis& analysis) {
        const std::map<std::string, double> values{{"animals", tracks.herdAnimals()},
                                                   {"at_once", mostAtOnce(tracks)},
                                                   {"rows", tracks.herdObservations()},
                                                   {"frames", tracks.frames.size()},
                                                   {"trials", tracks.trials.size()},
                                                   {"conditions", tracks.conditions.labels.size()},
                                                   {"samples", analysis.rows.samples.size()},
                                                   {"interval", cadenceOf(tracks).interval},
                                                   {"metres", tracks.units.inMetres() ? 1 : 0},
                                                   {"slope", analysis.law ? analysis.law->line.slope : missing},
                                                   {"finds_a_law", analysis.law && analysis.law->findsALaw() ? 1 : 0}};
        return values.contains(name) ? values.at(name) : analysis.group.summaryOf(name).mean;
    }

private Q_SLOTS:
    /// A row is the file, its settings, "|", and the right values. With "?" in place of that, Drover asks first.
    void eachGivesItsRightValues_data() {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"herds-merged/run.csv | at_once=8 polarization=0.91",
              "herds-merged/replicate.csv | at_once=8 polarization=0.91",
              "herds-merged/own_ids.csv | at_once=8 polarization=0.91 conditions=2",
              "dog-as-sheep/class.csv | animals=8 slope=-14.8",
              "dog-as-sheep/id.csv | animals=8 slope=-14.8",
              "dog-in-herd/mesa.csv | animals=8 cohesion=4.66",
              "dog-in-herd/mesa.csv import.dogs=Dog | animals=8 cohesion=4.66",
              "dog-in-herd/netlogo.csv | animals=8 cohesion=4.66",
              "dog-in-herd/classes.csv import.fps=25 | animals=7 cohesion=63.8",
              "dog-in-herd/labels import.fps=25 import.image_size=1280,720 ? animals=7 cohesion=63.8",
              "date-column-ignored/every13h.csv | animals=5 interval=46800 speed=0.005",
              "date-column-ignored/every13h.csv import.columns=t=UTC_Time,id=CollarID | animals=5 speed=0.005",
              "date-column-ignored/hourly.csv | speed=0.02",
              "utm-two-zones/t.csv | animals=8 speed=0.30 cohesion=19.7",
              "degrees-minutes/ddmm.csv | animals=5 speed=0.60",
              "held-position/t.csv | rows=420 animals=6 speed=0.40",
              "held-position/t.csv import.columns=ignore=valid | rows=420 speed=0.40",
              "two-position-pairs/collars | animals=4 rows=240 speed=0.02",
              "sleap-frames-csv/t.csv import.fps=25 | animals=6 rows=565 speed=50",
              "trex-two-videos/data | trials=2 at_once=4 polarization=0.99",
              "trex-side-files/data | animals=4 speed=0.05",
              "date-order-per-file/collars | frames=60 at_once=4",
              "file-per-day/collars | animals=4",
              "mot-gt-dropped/MOT | animals=6 speed=60",
              "nmea-gga-midnight | at_once=4",
              "distant-sites/both.csv | speed=1.00",
              "missing-words/ids.csv | animals=8 samples=1856",
              "missing-words/cond.csv | conditions=2",
              "zone-bst/london.csv | interval=300 at_once=4 speed=0.1",
              "zone-bst/dublin.csv | interval=300 at_once=4 speed=0.1",
              "zone-bst/london_autumn.csv | interval=300 at_once=4 speed=0.1",
              "zone-bst/utc_and_bst.csv | interval=300 at_once=4 speed=0.1",
              "warned-defaults/glitch.csv | speed=1.08",
              "velocity-per-second/t.csv | speed=0.020",
              "dropped-collar/t.csv.gz | finds_a_law=0 cohesion=19.9",
              "unordered-ids/t.csv import.fps=25 ? animals=6 speed=50",
              "unordered-ids/ordered.csv import.fps=25 | speed=50",
              "torus/t.csv | speed=1.0 cohesion=5.48",
              "yolo-outlines/labels import.fps=25 import.image_size=1280,720 | animals=6 rows=240 speed=50",
              "yolo-pose-4-points/labels import.image_size=1920,1080 | animals=5",
              "movement/dlc_auto.nc | speed=50",
              "movement/confidence_per_animal.nc clean.min_confidence=0.6 | rows=252",
              "movement/scaled_m.nc | metres=1",
              "movement/position_only.nc | frames=60",
              "nmea-other/garmin.nmea | rows=100",
              "nmea-other/gga10hz_rmc1hz.nmea | rows=300",
              "collar-headers/telonics_like | animals=4 rows=240 speed=0.02",
              "collar-headers/lotek_like.csv | animals=5 rows=300 speed=0.02",
              "pair-in-cell/mesa.csv | animals=12 rows=360",
              "pair-in-cell/behaviorspace.csv | animals=6",
              "pair-in-cell/geopandas.csv | animals=6 speed=0.40",
              "table-in-array/t.mat ? animals=5 rows=300",
              "table-in-array/t.h5 | animals=5 rows=300",
              "table-in-array/cell.mat | animals=5 rows=300",
              "no-time-column/animals import.fps=25 ? animals=5 speed=50",
              "roboflow-names/labels import.image_size=640,640 | frames=20 rows=100",
              "json-labels/labelme | animals=6 speed=2",
              "json-labels/label_studio.json import.image_size=1280,720 | animals=6 speed=2"})
            QTest::newRow(line) << line;
    }

    void eachGivesItsRightValues() {
        QFETCH(const QString, line);
        const QString call = line.section(QRegularExpression(" [|?] "), 0, 0);
        const std::filesystem::path file = pathOf(call.section(' ', 0, 0).toStdString());
        std::vector<Assignment> given;
        for (const QString& word : call.split(' ').sliced(1))
            given.push_back({word.section('=', 0, 0).toStdString(), word.section('=', 1).toStdString()});
        std::vector<Assignment> advised;
        const QString refusal = messageOf([&] { advised = followingAdvice(file, given); });
        QVERIFY2(refusal.isEmpty(), qPrintable(refusal));
        QCOMPARE(advised.size() > given.size(), line.contains(" ? "));
        const Tracks tracks = read(file, advised).tracks;
        const Analysis analysis = analysisOf(tracks);
        for (const QString& word : line.sliced(call.size() + 3).split(' ')) {
            const double right = word.section('=', 1).toDouble();
            const std::string name = word.section('=', 0, 0).toStdString();
            const bool isMeasured = isAmong(name, "speed cohesion polarization slope");
            VERIFY_RELATIVE(valueOf(name, tracks, analysis), right, isMeasured ? 0.03 : 1e-9);
        }
    }

    void radiansGiveTheRightSpread() {
        const std::filesystem::path file = pathOf("warned-defaults/radians.csv");
        const std::vector<Assignment> given = followingAdvice(file, {{"analysis.orientation", "body"}});
        AngleSums angles;
        for (const Sample& sample : analysisOf(read(file, given).tracks, given).rows.samples)
            angles += AngleSums::of(sample.angle);
        VERIFY_RELATIVE(angles.spread(false), 18.9, 0.1);
    }

    void whatCannotBeTrueIsNamed() {
        VERIFY_CONTAINS(joined(read(pathOf("dropped-collar/t.csv.gz")).warnings), "c3 lies still");
        VERIFY_CONTAINS(messageOf([] { read(pathOf("unordered-ids/t.csv")); }), "these ids are not tracks");
        VERIFY_CONTAINS(joined(read(pathOf("torus/t.csv")).understood), "period of 40 by 40");
        VERIFY_CONTAINS(joined(read(pathOf("trex-side-files/data"), {{"import.columns", "id=fish"}}).warnings),
                        "no columns to choose");
    }

    void realCollarsGiveMeasuresThatCouldBeOfCows() {
        const Recording cows = read(realData("cows-paddock/cows.csv.gz"));
        const GroupMeasures group = analysisOf(cows.tracks).group;
        VERIFY_AT_MOST(group.summaryOf("speed").mean + group.summaryOf("speed").sd, 0.5);
        VERIFY_WITHIN(group.summaryOf("cohesion").median, 2, 50); // the paddock is 100 m across
        VERIFY_WITHIN(group.summaryOf("elongation").median, 0.3, 3);
        VERIFY_CONTAINS(joined(cows.warnings), "exactly the one before");
    }
};

const bool readingCasesTest = enrol<ReadingCasesTest>(Needs::realData);

} // namespace drover::test

#include "reading_cases_test.moc"

#include <QRegularExpression>
