#include "analysis/compare/comparison.h"
#include "analysis/compare/recording_faults.h"
#include "analysis/study/sample_recording.h"
#include "analysis/study/study.h"
#include "core/base/text.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <QTest>

namespace drover::test {

class CompareTest : public QObject {
    Q_OBJECT

    Progress progress_;
    std::shared_ptr<const Recording> herd_ = recordingOf(plantedHerd({.law = {45, -8}}));

    static std::shared_ptr<const Recording> recordingOf(Tracks tracks) {
        return std::make_shared<const Recording>(Recording{std::move(tracks), "herd"});
    }

private Q_SLOTS:
    void theDistanceIsTheAreaBetweenTheDistributions() {
        Random random(1, 0, 0, Purpose::placement);
        for (int trial = 0; trial < 50; ++trial) {
            std::array<std::vector<double>, 2> sets;
            for (auto& set : sets) {
                set.resize(1 + random.below(12));
                for (double& value : set) value = static_cast<double>(random.below(10));
                std::ranges::sort(set);
            }
            const auto shareUpTo = [](const std::vector<double>& set, double x) {
                return static_cast<double>(std::ranges::upper_bound(set, x) - set.begin()) /
                       static_cast<double>(set.size());
            };
            double area = 0;
            for (int x = 0; x < 10; ++x) area += std::abs(shareUpTo(sets[0], x) - shareUpTo(sets[1], x));
            VERIFY_NEAR(wasserstein(sets[0], sets[1]), area, 1e-12);
        }
    }

    void aSetIsAtNoDistanceFromItself() {
        const Comparison same = compare(herd_, herd_, {}, progress_);
        QCOMPARE(same.fiveMeasure, 0.0);
        QCOMPARE(same.measures.back().distance, 0.0);
        const std::vector<CellDifference> cells = same.differenceOf(MapFrame::ground);
        QVERIFY(!cells.empty() &&
                std::ranges::all_of(cells, [](const CellDifference& cell) { return cell.degrees == 0; }));
    }

    void whatCannotBeComparedIsRefused() {
        Tracks pixels = herd_->tracks;
        pixels.units.length = "px";
        VERIFY_CONTAINS(messageOf([&] { compare(herd_, recordingOf(pixels), {}, progress_); }), "but herd in px and s");
        VERIFY_CONTAINS(
            messageOf([&] { compare(herd_, recordingOf(plantedHerd({.trials = 1, .frames = 3})), {}, progress_); }),
            "too little to compare");
    }

    void theFrontOfADelayedLineLeads() {
        TracksBuilder builder;
        for (int frame = 0; frame < 300; ++frame)
            for (int rank = 0; rank < 6; ++rank)
                builder.add({builder.clip("1", "1"),
                             builder.animal(std::to_string(rank), Role::sheep),
                             1.0 * frame,
                             0.1 * frame,
                             {0.1 * frame - rank, 0.1 * (rank % 2)},
                             direction(0.5 * std::sin((frame - 3 * rank) / 15.0))});
        const Tracks line = std::move(builder).build().tracks;
        const Leadership found = leadershipOf(line, analysisOf(line).rows, progress_);
        for (const Leadership::Standing& one : found.standings) QCOMPARE(one.led, 5.0 - one.animal);
        VERIFY_NEAR(found.r, 1.0, 1e-3);
    }

    void theHeadlineNeverSaysMatchWhenTheClassifierTellsThemApart() {
        const Recording known = knownFlock();
        // Backwards in time it has the same distributions, but its dog leads.
        Tracks backwards = known.tracks;
        for (const Clip& clip : backwards.clips) {
            const std::span<const Frame> frames = known.tracks.framesOf(clip);
            for (std::size_t f = 0; f < frames.size(); ++f) {
                const std::size_t mirror = frames[frames.size() - 1 - f].begin;
                for (std::size_t row = frames[f].begin; row < frames[f].end; ++row) {
                    backwards.position[row] = known.tracks.position[mirror + row - frames[f].begin];
                    backwards.velocity[row] = -known.tracks.velocity[mirror + row - frames[f].begin];
                }
            }
        }
        const auto forwards = std::make_shared<const Recording>(known);
        const Comparison both = compare(forwards, recordingOf(backwards), {}, progress_);
        VERIFY_AT_MOST(compare(forwards, recordingOf(backwards), {{"compare.faults", false}}, progress_).fiveMeasure,
                       1e-6);
        QVERIFY(both.realism.tellsApart() && !asText(both.sentence()).contains("match"));
        VERIFY_CONTAINS(both.sentence(), "how squarely the dog is behind the herd");
        VERIFY_CONTAINS(compare(forwards, forwards, {}, progress_).sentence(), "The two sets match.");
    }

    void faultsAreMeasuredAsTheyWereGiven() {
        const Tracks clean =
            runOf(scenarioWith("vicsek", {{"herd.noise", 0.1}, {"herd.count", 100.0}, {"run.steps", 600.0}})).tracks;
        const RecordingFaults found = RecordingFaults::of(withFaults(clean, {2, 0.05, 0.02, 3}).value());
        QCOMPARE(found.interval, 2.0);
        VERIFY_RELATIVE(found.jitter, 0.05, 0.05);
        VERIFY_RELATIVE(found.lossChance, 0.02, 0.15);
        VERIFY_RELATIVE(found.gapFrames, 3.0, 0.15);
    }
};

const bool compareTest = enrol<CompareTest>();

} // namespace drover::test

#include "compare_test.moc"
