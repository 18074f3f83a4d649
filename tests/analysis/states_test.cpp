#include "analysis/compare/bout_gap.h"
#include "analysis/groups/breakdown.h"
#include "tests/support/bouted_herd.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <numeric>

namespace drover::test {

class StatesTest : public QObject {
    Q_OBJECT

    Breakdown breakdownOf(Recording recording, const Settings& settings = {}) {
        return breakDown(analyseRecording(std::make_shared<const Recording>(std::move(recording)), settings, progress_),
                         {}, progress_);
    }
    Breakdown breakdownOf(const BoutedHerd& herd, const std::string& heading = "truth") {
        return breakdownOf(readText(herd.table(heading)));
    }

    Progress progress_;

private Q_SLOTS:
    void plantedStatesComeBack() {
        for (const BoutedHerd& herd :
             {BoutedHerd{}, BoutedHerd{.jitter = 0.02}, BoutedHerd{{0, 1}, {20, 10}, 0.1},
              BoutedHerd{{0, 0.25, 1.2}, {10, 8, 5}, 0.005}, BoutedHerd{{0, 1}, {40, 4}, 0.02},
              BoutedHerd{.speeds = {0, 1}, .bouts = {20, 10}, .jitter = 0.1, .collarsDiffer = true}}) {
            const States found = breakdownOf(herd).states;
            const States truth = breakdownOf(herd, "state").states;
            qInfo("%s", found.sentence({}).c_str());
            QVERIFY(truth.areGiven && !found.areGiven);
            QCOMPARE(found.all.size(), herd.speeds.size());
            QCOMPARE(found.all[0].name, "standing");
            for (std::size_t k = 0; k < found.all.size(); ++k) {
                VERIFY_NEAR(found.all[k].share.value, truth.all[k].share.value, 0.03);
                VERIFY_RELATIVE(found.all[k].meanBout.value, truth.all[k].meanBout.value, 0.2);
                VERIFY_RELATIVE(truth.all[k].meanBout.value, herd.bouts[k], 0.25);
                VERIFY_NEAR(found.all[k].meanSpeed, herd.speeds[k], 0.08);
            }
            const int same = std::inner_product(found.ofRow.begin(), found.ofRow.end(), truth.ofRow.begin(), 0,
                                                std::plus(), std::equal_to());
            VERIFY_AT_LEAST(same / static_cast<double>(found.ofRow.size()), 0.93);
        }
    }

    void oneStateIsNotSplitUnlessThatIsAskedFor() {
        QCOMPARE(breakdownOf({{0}, {1}, 0.05}).states.sentence({}),
                 "The steps and turns show only one state: standing.");
        const Recording walkers = readText(BoutedHerd{{1}, {1}, 0.01}.table());
        QCOMPARE(breakdownOf(walkers).states.all.size(), 1U);
        QCOMPARE(breakdownOf(walkers, {{"analysis.states", std::int64_t{3}}}).states.all.size(), 3U);
    }

    void aColumnOfStatesIsCountedExactlyHoweverItIsRead() {
        std::string table = "t,id,x,y,Behaviour\n";
        for (int t = 0; t <= 40; ++t)
            for (int id = 0; id < 3; ++id)
                table += fmt::format("{},{},{},{},{}\n", t, id, std::floor(t / 4.0) + 0.01 * t, 3 * id,
                                     t % 4 == 3 ? "walk" : std::array{"graze", "Graze"}[t % 2]);
        for (const bool keepsColumns : {false, true}) {
            const States states = breakdownOf(readText(table, {{"analysis.write_samples", keepsColumns}})).states;
            QCOMPARE(states.all.size(), 2U);
            const BehaviouralState& graze = *std::ranges::find(states.all, "graze", &BehaviouralState::name);
            QCOMPARE(graze.share.value, 31.0 / 41);
            QCOMPARE(graze.meanBout.value, 3.0);
        }
        for (const char* columns : {"ignore=Behaviour", "state=none"})
            QVERIFY(!breakdownOf(readText(table, {{"import.columns", columns}})).states.areGiven);
        QVERIFY(breakdownOf(readText(BoutedHerd{.frames = 100}.table("act"), {{"import.columns", "state=act"}}))
                    .states.areGiven);
    }

    void aStartThatSpreadsIsToldFromOneThatAllShare() {
        QVERIFY(breakdownOf({.bouts = {15, 3}, .jitter = 0.01, .following = 6}).starts.spread());
        int together = 0;
        int spreading = 0;
        for (std::int64_t seed = 1; seed <= 6; ++seed) {
            together += breakdownOf({.jitter = 0.01, .seed = seed}).starts.comeTogether() ? 1 : 0;
            const Starts atABell = breakdownOf({.bouts = {30, 3}, .jitter = 0.01, .bell = 20, .seed = seed}).starts;
            QVERIFY(atABell.comeTogether());
            spreading += atABell.spread() ? 1 : 0;
        }
        VERIFY_AT_MOST(together, 1);
        VERIFY_AT_MOST(spreading, 1);
    }

    void theJudgeSeesBoutsThatDifferAtTheSameShares() {
        const Tracks real = readText(BoutedHerd{}.table()).tracks;
        const auto gapTo = [&](const BoutedHerd& other) {
            return BoutGap::of(real, std::array{readText(other.table()).tracks}, progress_);
        };
        QVERIFY(!gapTo({.seed = 2}).differs());
        const BoutGap gap = gapTo({.bouts = {18, 9}});
        QVERIFY(gap.differs());
        VERIFY_RELATIVE(gap.ofStates[1].means[1].value, 9.0, 0.25);
    }
};

const bool statesTest = enrol<StatesTest>();

} // namespace drover::test

#include "states_test.moc"
