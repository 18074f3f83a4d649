#include "core/base/registry.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/promises.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

namespace drover::test {

/// Holds the program to what the latest release offered, as listed in tests/files/releases/VERSION. To list a new
/// release, run this suite with DROVER_RELEASE=VERSION, and delete the lists of the one before it.
class PromisesTest : public QObject {
    Q_OBJECT
    Scratch scratch_;

    static QString brokenAmong(const Promises& now, const std::string& list) {
        if (const QString release = qEnvironmentVariable("DROVER_RELEASE"); !release.isEmpty())
            writePromises(now, keptFile("releases") / release.toStdString() / list);
        QString broken;
        for (const auto& release : std::filesystem::directory_iterator(keptFile("releases")))
            if (exists(release.path() / list)) broken += brokenPromises(readPromises(release.path() / list), now);
        return unannounced(broken, asText(contentsOf(keptFile("../../CHANGELOG.md"))));
    }

    /// A word that starts with @ is a path in the scratch folder.
    Promises call(const QString& name, const QString& line, bool withNumbers) const {
        std::vector<std::string> words;
        for (const QString& word : line.split(' '))
            words.push_back(word.startsWith('@') ? (scratch_ / word.mid(1).toStdString()).string()
                                                 : word.toStdString());
        return promisesOfCall(name, words, scratch_ / name.toStdString(), withNumbers);
    }

    /// What the changelog says to give, for a built-in scenario to run as it did.
    static QString upgradeStepOf(const QString& name) {
        if (name == "learned-flock")
            return " --set herd.model=learned --set dogs.strategy=learned --set herd.start_radius=1.8";
        const Scenario scenario = loadScenario(name.toStdString());
        if (findParameter(scenario.strategy().parameters, "dogs.flee_speed") == nullptr) return {};
        const HerdTraits herd = scenario.traits();
        return QString(" --set dogs.personal_space=%1 --set dogs.flight_distance=%2 --set dogs.driven_speed=%3 --set "
                       "dogs.flee_speed=%4")
            .arg(herd.personalSpace)
            .arg(herd.flightDistance)
            .arg(herd.drivenSpeed)
            .arg(herd.fleeSpeed);
    }

private Q_SLOTS:
    void initTestCase() {
        copy(keptFile("0.1.0"), scratch_ / "1");
        copy(keptFile("0.2.0"), scratch_ / "2");
        film(flockToFilm(12, 20), {.size = {480, 360}}, scratch_ / "clip.mp4");
    }

    void aLostOrAChangedPromiseIsNoticed() {
        const Promises released{{"flag a", ""}, {"key b", "2"}, {"columns c", "x,y"}};
        QCOMPARE(brokenPromises(released, {{"flag a", ""}, {"key b", "2.00001"}, {"columns c", "x,y,z"}, {"new", ""}}),
                 "");
        QCOMPARE(brokenPromises(released, {{"key b", "2.01"}, {"columns c", "y,x"}}).count('\n'), 3);
        const QString broken = "gone: key a /b/c\nkey a /b/d was 1, and is 2\ngone: setting all e.f text\n";
        QCOMPARE(unannounced(broken, "| `b` and `e.f` | `c` |"), "gone: key a /b/c");
        QCOMPARE(unannounced(broken, "| `a` | `b` |\n`c`").count('\n'), 2);
    }

    void everyCommandFlagSettingAndNameRemains() {
        const QString broken = brokenAmong(interfaceOfProgram(), "interface.txt");
        QVERIFY2(broken.isEmpty(), qPrintable(broken));
    }

    void everyCallGivesWhatItGave_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<bool>("withNumbers");
        const QString quick = " --set analysis.bins=5 --set calibrate.evaluations=16 --set calibrate.replicates=3";
        QTest::newRow("demo") << "demo --figures none --set analysis.checks=never" << false;
        QTest::newRow("inspect") << "inspect @1/tracks.csv" << true;
        QTest::newRow("convert") << "convert @1/herd.csv --out @convert/tracks.csv" << true;
        QTest::newRow("analyze") << "analyze @1/herd.csv --figures png,pdf,svg" << true;
        QTest::newRow("scenario") << "simulate @1/scenario.toml --figures svg" << true;
        QTest::newRow("law") << "simulate @2/scenario.toml --like @1/herd.csv --law @2/law.toml --figures svg" << true;
        QTest::newRow("track") << "track @clip.mp4" << false;
        QTest::newRow("flow") << "track @clip.mp4 --flow" << false;
        QTest::newRow("detect") << "track @clip.mp4 --detect-only" << false;
        QTest::newRow("render") << "render @1/tracks.csv --out @render/clip.mp4" << false;
        QTest::newRow("compare") << "compare @1/herd.csv @1/herd.csv --figures svg" << true;
        QTest::newRow("calibrate") << "calibrate @1/herd.csv --figures svg --set calibrate.rivals=boids" + quick
                                   << false;
        QTest::newRow("learn") << "learn @1/herd.csv --figures svg" << false;
        QTest::newRow("optimise") << "optimise farm --figures svg --set herd.count=8 --set run.steps=200 --set "
                                     "optimise.runs=400 --set optimise.strategies=straight"
                                  << false;
        QTest::newRow("sweep") << "sweep @1/sweep.toml --set sweep.replicates=2 --set run.steps=20 --figures svg"
                               << true;
        QTest::newRow("dry-run") << "sweep strategies --dry-run --set run.steps=20" << true;
        QTest::newRow("study") << "run @1/study.drover --figures svg" << true;
        QTest::newRow("bad-data") << "analyze @absent.csv" << false;
        QTest::newRow("wrong-call") << "analyze @1/herd.csv --set analysis.bins=0" << false;
        QTest::newRow("over-data") << "simulate pasture --like @1/tracks.csv --out @1" << false;
    }

    void everyCallGivesWhatItGave() {
        QFETCH(const QString, line);
        QFETCH(const bool, withNumbers);
        const QString name = QTest::currentDataTag();
        Promises now = call(name, line, withNumbers);
        // As the changelog says, a learned herd and a learned dog have other keys than those of 0.2.0.
        Catalog old;
        if (name == "learn" || name == "calibrate") old = entryNamed(strategies(), "learned", "strategy").parameters;
        if (name == "learn")
            std::ranges::copy(entryNamed(herdModels(), "learned", "model").parameters, std::back_inserter(old));
        for (const Parameter& one : old)
            for (const char* file : {" scenario.toml ", " scenario_boids.toml "})
                now["key " + name + file + QString::fromStdString(one.key)];
        const QString broken = brokenAmong(now, name.toStdString() + ".txt");
        QVERIFY2(broken.isEmpty(), qPrintable(broken));
    }

    /// The runs are short, as a long one magnifies the last digit of a processor's sine.
    void theBuiltInScenariosKeepTheirNumbers() {
        Promises now;
        for (const auto& scenario : runDrover({"list", "scenarios", "--json"}).json()["scenarios"].toArray()) {
            const QString name = scenario.toObject()["name"].toString();
            now.merge(
                call(name, "simulate " + name + " --figures none --set run.steps=40" + upgradeStepOf(name), true));
        }
        std::erase_if(now, [](const auto& promise) {
            return !promise.first.contains("/mean") && !promise.first.contains("scenario.toml");
        });
        // As the changelog says, the dog of the farm plans in another way, and that of drive-north presses in.
        const QString broken = brokenAmong(now, "built-in.txt")
                                   .remove(QRegularExpression("key (farm|drive-north) summary.json .* was .*\n?"));
        QVERIFY2(broken.isEmpty(), qPrintable(broken));
    }
};

const bool promisesTest = enrol<PromisesTest>();

} // namespace drover::test

#include "promises_test.moc"
