#include "core/world/copses.h"
#include "core/world/routes.h"
#include "tests/support/suite.h"
#include "tests/support/wood.h"

#include <QTest>

namespace drover::test {

/// Fields with hundreds of obstacles.
class WoodTest : public QObject {
    Q_OBJECT

    /// The way that one animal takes, or infinity if it does not get there.
    static double walked(const Field& field, Vec2 at, Vec2 goal) {
        const Routes routes(field, 0.5);
        for (int step = 0; step < 2000; ++step) {
            if (length(at - goal) < 0.3) return 0.25 * step;
            at = field.move(at, 0.25 * unit(routes.stepTowards(field, at, goal)));
        }
        return infinity;
    }

private slots:
    void theIndexFindsWhatBruteForceFinds() {
        Random random(1, 0, 0, Purpose::placement);
        const auto somewhere = [&] { return Vec2{random.uniform(-20, 120), random.uniform(-20, 120)}; };
        const auto near = [&](Vec2 point) {
            return point + std::pow(10.0, random.uniform(-2, 2)) * random.unitVector();
        };
        for (const int count : {1, 63, 64, 65, 400}) {
            std::vector<Barrier> all;
            for (int i = 0; i < count; ++i) {
                const Vec2 from = somewhere();
                all.push_back(i % 9 == 0 ? Barrier{{from, near(from)}} : Barrier{{from, from}, random.uniform(0.1, 1)});
            }
            const Barriers barriers(all, 1e-3, {});
            for (int probe = 0; probe < 500; ++probe) {
                const Vec2 from = somewhere();
                const Segment path{from, probe % 5 == 0 ? from : near(from)};
                const double limit = probe % 7 == 0 ? infinity : random.uniform(0.1, 10);
                double least = limit;
                for (const Barrier& one : all) least = std::min(least, one.spine.distanceTo(path) - one.radius);
                QCOMPARE(std::max(0.0, barriers.clearance(path, limit)), std::max(0.0, least));
            }
        }
    }

    void aHerdIsDrivenThroughAWood() {
        Scenario scenario = driveThroughWood(380);
        scenario.set("run.steps", 4000.0);
        QVERIFY(Copses::in(Field(scenario.read<FieldSettings>())).others.rounds.empty());
        QVERIFY(runOf(scenario).outcome.success == true);
    }

    void aDogStepsRoundTreesThatStandRightInItsWay() {
        const Field field(driveThroughWood(380).read<FieldSettings>());
        VERIFY_WITHIN(walked(field, {20, 14}, {100, 14}), 79, 90);
    }

    void aHedgeOfTreesIsStillWalkedRound() {
        auto ground = driveThroughWood(40).read<FieldSettings>();
        for (int tree = 0; tree < 60; ++tree) ground.obstacles.emplace_back(Circle{{100, 0.7 * tree}, 0.4});
        const Field field(ground);
        QCOMPARE(Copses::in(field).others.rounds.size(), 60U);
        VERIFY_WITHIN(walked(field, {95, 5}, {105, 5}), 2 * 36.7, 2 * 36.7 + 8);
    }

    void aFewTreesAreAllPlannedRound() {
        QCOMPARE(Copses::in(Field(driveThroughWood(16).read<FieldSettings>())).others.rounds.size(), 16U);
    }
};

const bool woodTest = enrol<WoodTest>();

} // namespace drover::test

#include "wood_test.moc"
