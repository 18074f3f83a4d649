#include "core/base/safe_file.h"
#include "core/dogs/strategy_registry.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

class ScenarioTest : public QObject {
    Q_OBJECT

    static QString refusalOf(const std::string& key, const Value& value) {
        return messageOf<UsageError>([&] { loadScenario("pasture").set(key, value); });
    }

private Q_SLOTS:
    void everyParameterIsDocumentedAndAcceptsItsDefault() {
        Catalog all = Study().parameters();
        for (const auto& model : herdModels()) all.insert(all.end(), model.parameters.begin(), model.parameters.end());
        for (const auto& strategy : strategies())
            all.insert(all.end(), strategy.parameters.begin(), strategy.parameters.end());
        for (const Parameter& parameter : all) {
            QVERIFY2(parameter.help.ends_with('.'), parameter.key.c_str());
            if (parameter.fallback)
                QVERIFY2(checked(parameter, *parameter.fallback) == *parameter.fallback, parameter.key.c_str());
        }
    }

    void aWrongSettingNamesItsCause() {
        VERIFY_CONTAINS(refusalOf("herd.cuont", 5.0), "Did you mean \"herd.count\"?");
        VERIFY_CONTAINS(refusalOf("herd.count", -1.0),
                        "herd.count is -1, but must be a whole number from 0 to 1000000");
        VERIFY_CONTAINS(refusalOf("herd.count", 2.5), "whole number");
        VERIFY_CONTAINS(refusalOf("herd.flee_speed", "nan"), "from 0.1 to 10");
        VERIFY_CONTAINS(refusalOf("herd.flee_speed", "1,5"), "decimal point");
        VERIFY_CONTAINS(refusalOf("herd.model", "pastor"), "Did you mean \"pasture\"?");
        VERIFY_CONTAINS(refusalOf("goal.position", "1,2,3"), "two numbers");
        VERIFY_CONTAINS(refusalOf("law.density_range", "2,1"), "lower end first");
    }

    void aRefusedAssignmentChangesNothing() {
        Scenario scenario = loadScenario("pasture");
        QVERIFY(!messageOf([&] { scenario.assign({{"herd.count", 7.0}, {"dogs.count", -7.0}}); }).isEmpty());
        QVERIFY(scenario == loadScenario("pasture"));
    }

    void aFaultInAFileNamesTheLine() {
        const Scratch scratch;
        const auto faultOf = [&](std::string_view text) {
            return messageOf([&] { loadScenario(scratch.write("s.toml", text)); });
        };
        VERIFY_CONTAINS(faultOf("[herd]\n\ncuont = 3\n"), "s.toml, line 3: There is no setting \"herd.cuont\"");
        VERIFY_CONTAINS(faultOf("[herd]\nflee_speed = 1,5\n"), "line 2");
        VERIFY_CONTAINS(faultOf("format = 99\n"), "newer Drover");
        VERIFY_CONTAINS(faultOf(" \n"), "the file is empty");
        VERIFY_CONTAINS(messageOf([&] { readLawFile(scratch.write("l.toml", "intercept = 3")); }), "has no slope");
    }

    void aWrittenScenarioRunsTheSame() {
        const Scratch scratch;
        for (const BuiltInScenario& builtIn : builtInScenarios()) {
            const Scenario scenario = scenarioWith(builtIn.name, {{"run.steps", 30.0}, {"run.seed", 5.0}});
            writeFile(scratch / "s.toml", scenarioFileText(scenario));
            QCOMPARE(runOf(loadScenario(scratch / "s.toml")).stateHash, runOf(scenario).stateHash);
        }
    }

    void aLawSurvivesItsFile() {
        const Scratch scratch;
        const DensityLaw law{.intercept = 28.8123456789,
                             .slope = -1e-7,
                             .fit = LawFit::cells,
                             .densityRange = Range{0.1, 2},
                             .lengthUnit = "px",
                             .source = "a \"b\"\\\n#é",
                             .measuredWith = Estimator{.neighbours = 3}};
        writeFile(scratch / "law.toml", lawFileText(law));
        QVERIFY(readLawFile(scratch / "law.toml") == lawSettings(law));
        const auto typed = scratch.write("typed.toml", "\uFEFF[law]\r\nIntercept = 52\r\nslope = \"-9\"\r\n");
        QVERIFY(readLaw(readLawFile(typed)).line() == Line({52, -9}));
    }

    void filesOfFormatOneStillOpen() {
        const DensityLaw law = readLaw(readLawFile(keptFile("0.1.0/law.toml")));
        QVERIFY(law.line().slope < 0 && law.densityRange && law.measuredWith);
        const Scenario scenario = loadScenario(keptFile("0.1.0/scenario.toml"));
        QVERIFY(scenario.read<LawUse>().input());
        QCOMPARE(runOf(scenario).tracks.herdAnimals(), 12U);
        QCOMPARE(csvOf(read(keptFile("0.1.0/tracks.csv")).tracks), contentsOf(keptFile("0.1.0/tracks.csv")));
    }
};

const bool scenarioTest = enrol<ScenarioTest>();

} // namespace drover::test

#include "scenario_test.moc"
