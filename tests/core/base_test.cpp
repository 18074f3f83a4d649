#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/safe_file.h"
#include "core/base/statistics.h"
#include "core/base/table.h"
#include "core/base/text.h"
#include "tests/support/files.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <atomic>
#include <latch>

namespace drover::test {

class BaseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void philoxGivesItsPublishedVector() {
        // The first known-answer vector of Random123 for philox4x32-10: a zero counter and a zero key.
        Random random(0, 0, 0, Purpose::placement);
        for (const std::uint32_t word : {0x6627E8D5U, 0xE169C58DU, 0xBC57AC4CU, 0x9B00DBD8U})
            QCOMPARE(random.bits(), word);
    }

    void ornsteinUhlenbeckKeepsUnitVarianceAndItsMemory() {
        for (const double dt : {0.05, 0.5}) {
            const OrnsteinUhlenbeck process(dt, 0.5);
            double squares = 0;
            double products = 0;
            constexpr std::uint32_t count = 160'000;
            for (std::uint32_t i = 0; i < count; ++i) {
                Random random(movedSeed(7), 0, i, Purpose::wander);
                const double first = random.normal();
                double value = first;
                for (long step = 0; step < std::lround(0.5 / dt); ++step) value = process.next(value, random.normal());
                squares += value * value;
                products += value * first;
            }
            VERIFY_NEAR(squares / count, 1.0, 0.03);
            VERIFY_NEAR(products / count, std::exp(-1.0), 0.02);
        }
    }

    void statisticsLeaveOutWhatIsMissing() {
        QCOMPARE(quantile(std::vector{4.0, missing, 1.0, 3.0, 2.0}, 0.25), 1.75);
        QVERIFY(std::isnan(median(std::vector{missing})));
        const Summary summary = summarise(std::array{2.0, 4.0, missing, 9.0});
        QCOMPARE(summary.mean, 5.0);
        QCOMPARE(summary.sd, std::sqrt(13.0));
        QCOMPARE(summary.median, 4.0);
        QCOMPARE(roundNumberBelow(0.49), 0.2);
        QCOMPARE(roundNumberAbove(0.5), 1.0);
    }

    void aLargeVectorHoldsOnlyWhatWasAssigned() {
        std::vector<double> values{1, 2, 3};
        for (const std::size_t count : {3'000'001U, 513U, 0U}) {
            assignInParallel(values, count, 0.1);
            QVERIFY(values == std::vector(count, 0.1));
        }
    }

    void aLoopDoesAllItsWorkThoughAnEnclosingOneIsStopped() {
        if (threadCount() < 2) QSKIP("It needs two threads.");
        std::latch begun(2);
        std::atomic<std::size_t> done = 0;
        const auto stop = [&] {
            begun.arrive_and_wait();
            throw Error("stopped");
        };
        const auto goOn = [&] {
            begun.arrive_and_wait();
            QTest::qSleep(50);
            parallelFor(100, 1, [&](std::size_t begin, std::size_t end) { done += end - begin; });
        };
        QVERIFY_THROWS_EXCEPTION(Error, parallelDo({stop, goOn}));
        QCOMPARE(done.load(), 100U);
    }

    void numbersAndNamesReadAsPeopleExpect() {
        QCOMPARE(parseNumber("+1.5e2"), 150.0);
        QCOMPARE(parseNumber("−2,5", ','), -2.5);
        QVERIFY(!parseNumber("1.5 m") && !parseNumber("") && !parseNumber("+-1"));
        QVERIFY(naturalLess("2", "10") && naturalLess("ewe9", "ewe10") && naturalLess("10", "a"));
        QCOMPARE(rounded(-213.83), "−214");
        QCOMPARE(rounded(2.0974), "2.1");
        QCOMPARE(withCommas(1'002'003), "1,002,003");
    }

    void textNeverBecomesAFormula() {
        for (const std::string text : {"=1+1", "@cmd", "-x", "'=1"}) {
            QVERIFY(csvText(text).starts_with('\''));
            QCOMPARE(withoutFormulaGuard(csvText(text)), text);
        }
        QCOMPARE(toCsv({{"a", "b", "c"}, {{"-3", missing, "say \"hi\", twice"}}}),
                 "a,b,c\n-3,,\"say \"\"hi\"\", twice\"\n");
    }

    void anUnfinishedWriteLeavesTheOldFile() {
        const Scratch scratch;
        const auto file = scratch.write("folder/kept.txt", "old");
        SafeFile(file).write("new, but never committed");
        QCOMPARE(contentsOf(file), "old");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch / "folder"), {}), 1);
        VERIFY_CONTAINS(messageOf([&] { writeFile(file / "below", "x"); }), "kept.txt/below: cannot write it");
    }
};

const bool baseTest = enrol<BaseTest>();

} // namespace drover::test

#include "base_test.moc"
