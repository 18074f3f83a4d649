#include "analysis/study/read_entry.h"
#include "core/base/time_left.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

namespace drover::test {

class LongFlightTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private Q_SLOTS:
    void someFramesGiveTheLawOfAll() {
        film(briskFlock(60, 900), {}, scratch_ / "flight.mp4");
        const Recording some = read(scratch_ / "flight.mp4", {{"import.scale", 0.05}});
        const Recording all = read(scratch_ / "flight.mp4", {{"import.scale", 0.05}, {"video.every", 1.0}});
        QCOMPARE(cadenceOf(some.tracks).stride, 6);
        QCOMPARE(all.tracks.frames.size(), 900U);
        const Line few = analysisOf(some.tracks).law->line;
        const Line every = analysisOf(all.tracks).law->line;
        qInfo("%.2f %+.2f with %zu ids, against %.2f %+.2f with %zu", few.intercept, few.slope,
              some.tracks.herdAnimals(), every.intercept, every.slope, all.tracks.herdAnimals());
        VERIFY_RELATIVE(few.intercept, every.intercept, 0.05);
        VERIFY_RELATIVE(few.slope, every.slope, 0.05);
        // The camera is known in the frames between.
        VERIFY_AT_MOST(length(some.footage->groundOf(603, {400, 300}) - all.footage->groundOf(603, {400, 300})), 0.15);
    }

    void animalsThatDartAboutKeepMoreFrames() {
        Tracks flock = briskFlock(30, 640);
        for (const Frame& frame : flock.frames)
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
                flock.position[row] += 0.7 * direction(5 * frame.time + flock.animal[row]);
        film(flock, {}, scratch_ / "darting.mp4");
        Progress progress;
        std::int64_t every = 0;
        trackEntry({{scratch_ / "darting.mp4"}}, progress, [&](const Tracking& soFar) {
            every = soFar.isWhole() ? soFar.every : 0;
            progress.interrupt();
        });
        VERIFY_WITHIN(every, 1, 3);
    }

    void theTimeLeftFollowsFromThePaceSoFar() {
        using namespace std::chrono_literals;
        Progress progress;
        TimeLeft left;
        const auto start = TimeLeft::Clock::now();
        progress.begin("Tracking");
        QCOMPARE(left.activityOf(progress, start), "Tracking");
        progress.advance(0.1);
        QCOMPARE(left.activityOf(progress, start + 1s), "Tracking");
        QCOMPARE(left.activityOf(progress, start + 60s), "Tracking, about 9 min left");
        progress.advance(0.9);
        QCOMPARE(left.activityOf(progress, start + 160s), "Tracking, about 20 s left");
        progress.begin("Cleaning");
        QCOMPARE(left.activityOf(progress, start + 170s), "Cleaning");
    }
};

const bool longFlightTest = enrol<LongFlightTest>();

} // namespace drover::test

#include "long_flight_test.moc"
