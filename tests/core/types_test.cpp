#include "core/base/toml_file.h"
#include "core/herds/herd_registry.h"
#include "core/sim/scenario_file.h"
#include "core/space/shapes.h"
#include "core/world/state_columns.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <array>
#include <string>

namespace drover::test {

class TypesTest : public QObject {
    Q_OBJECT

    static std::string repeated(const std::string& part, int times) {
        std::string text;
        for (int i = 0; i < times; ++i) text += part;
        return text;
    }

private Q_SLOTS:
    void scalingFollowsTheDimension() {
        const Scale scale{.length = 3, .speed = 0.7};
        const auto factor = [&](const Unit& of) { return scale.factorFor(of.dimension); };
        QVERIFY(factor(units::metre) == 3 && factor(units::squareMetre) == 9 && factor(units::perMetre) == 1.0 / 3);
        QVERIFY(factor(units::metrePerSecond) == 0.7 && factor(units::metrePerSecondSquared) == 0.7 / scale.time());
        QVERIFY(factor(units::second) == scale.time() && factor(units::radianPerSecond) == 1 / scale.time());
        QVERIFY(factor(units::degree) == 1 && factor(units::pixel) == 1);
        const Units data{"px", "frame"};
        QCOMPARE(data.labelOf({1, -2}), "px/frame²");
        QCOMPARE(data.labelOf({-2, 0}), "1/px²");
        QCOMPARE(data.labelOf(dimensions::none), "");
        QCOMPARE(data.lengthInWords(12), "12 px");
        QCOMPARE((Units{"body length", "s"}.lengthInWords(12)), "12 body lengths");
        QCOMPARE((Units{"body length", "s"}.lengthInWords(1)), "1 body length");
    }

    void shapesAreTypesAndAreWrittenAsTheyWereGiven() {
        const Rows obstacles{{14, 14, 2}, {4, 20, 10, 26}};
        const Scenario scenario = scenarioWith("gate", {{"field.obstacles", obstacles}, {"goal.path", "1, 2, 3, 4"}});
        const auto field = scenario.read<FieldSettings>();
        QCOMPARE(std::get<Circle>(field.obstacles[0]).radius, 2.0);
        QCOMPARE(std::get<Area>(field.obstacles[1]).outline()[1], (Vec2{10, 20}));
        QVERIFY(scenario.complete().at("field.obstacles") == Value(obstacles));
        QCOMPARE(toToml(scenario.complete().at("goal.path")), "[[1, 2], [3, 4]]");
    }

    void aWrongShapeIsRefusedWhereItIsGiven() {
        for (const auto& [key, value] : {std::pair{"field.obstacles", "1, 2, 0"},
                                         {"field.pens", "1, 2, 1, 9"},
                                         {"field.gates", "1, 2"},
                                         {"herd.positions", "[[1, 2], []]"},
                                         {"goal.path", "1, 2, 3"}}) {
            const std::vector<Assignment> given{{key, value, "a.toml, line 3"}};
            const QString message = messageOf([&] { scenarioWith("gate", given); });
            VERIFY_CONTAINS(message, "a.toml, line 3: ");
            VERIFY_CONTAINS(message, key);
        }
    }

    void fearMovesWithItsAnimalWithoutADogUnlessAModelGivesItUp() {
        HerdState before(2, 0);
        before.setFear(0, 1);
        before.setEscape(0, {0, 1});
        HerdState after(2, 0);
        after.assignInOrder(before, std::array<std::uint32_t, 2>{1, 0}, StateColumns().carried(false));
        QVERIFY(after.id(1) == 0 && after.fear(1) == 1 && after.escape(1) == (Vec2{0, 1}));
    }

    void noModelWritesAColumnThatItGaveUp() {
        for (const HerdModelEntry& entry : herdModels()) {
            for (const double dogs : {0.0, 1.0}) {
                const Scenario scenario = scenarioWith("pasture", {{"herd.model", entry.name},
                                                                   {"dogs.count", dogs},
                                                                   {"herd.start", Pair{10, 10}},
                                                                   {"dogs.start", Pair{9, 9}}});
                if (entry.make({}, {})->columns().carried(dogs > 0)[HerdState::fearLevel]) continue;
                bool afraid = false;
                watchRun(scenario, 100, 1, [&](const Snapshot& now) {
                    afraid = afraid || std::ranges::any_of(now.herd, [](const auto& one) { return one.fear != 0; });
                });
                QVERIFY2(!afraid, entry.name.c_str());
            }
        }
    }

    void tomlThatIsTooDeepIsRefused() {
        const std::string quotes(3, '"');
        const std::string key = repeated("a.", 100000) + "a";
        for (const std::string& text :
             {key + " = 1", "[" + key + "]", "[[" + key + "]]", "b = {" + key + " = 1}",
              repeated("'a' . ", 100000) + "a = 1", "b = " + repeated("[", 100000), "b = " + repeated("{a = ", 100000),
              fmt::format("b = {{c = {0}#{0}\", {1} = 1}}", quotes, key)})
            VERIFY_CONTAINS(messageOf([&] { parseToml("# it's\n" + text, "a.toml"); }),
                            "a.toml, line 2: a key has more parts");
        VERIFY_CONTAINS(messageOf([&] { parseToml("['" + key + "']\nb = 1", "a.toml"); }), "limit of 1,000 bytes");
        for (const std::string& value : {"[1]\n" + key + " = 1", repeated("[", 100000)})
            VERIFY_CONTAINS(messageOf<UsageError>([&] { scenarioWith("gate", {{"field.pens", value}}); }),
                            "limit of 32");
        const std::string dots = repeated("[.", 100);
        QCOMPARE(parseToml(repeated("a.", 31) + "a = \"\\\"" + dots + "\" # " + dots + "\nb = [" +
                               repeated("1.5, ", 100) + "]",
                           "a.toml")
                     .size(),
                 2U);
    }
};

const bool typesTest = enrol<TypesTest>();

} // namespace drover::test

#include "types_test.moc"
