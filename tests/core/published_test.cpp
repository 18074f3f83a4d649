#include "core/base/statistics.h"
#include "core/space/voronoi.h"
#include "tests/support/herds.h"
#include "tests/support/runs.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <array>
#include <map>

namespace drover::test {

class PublishedTest : public QObject {
    Q_OBJECT

    struct Drive {
        std::vector<double> cohesion, polarization, elongation, gap, side;
    };

    /// Runs of 370 frames, pooled, with headings for velocities, as the authors measured their model.
    static Drive jadhavDrives(const char* variant, int runs) {
        Drive all;
        const Scenario scenario = scenarioWith("jadhav-2024", {{"herd.variant", variant}});
        for (int seed = 1; seed <= runs; ++seed) {
            watchRun(withSeed(scenario, seed), 369, 1, [&](const Snapshot& now) {
                const FrameMeasures frame = measuresOf(now, {}, true);
                Vec2 forward;
                for (const auto& sheep : now.herd) forward += direction(sheep.bearing);
                forward = unit(forward);
                double rear = infinity;
                for (const auto& sheep : now.herd)
                    rear = std::min(rear, dot(sheep.position - now.dogs[0].position, forward));
                all.cohesion.push_back(frame.cohesion);
                all.polarization.push_back(frame.polarization);
                all.elongation.push_back(frame.elongation);
                all.gap.push_back(rear);
                all.side.push_back(std::abs(cross(now.dogs[0].position - frame.centroid, forward)));
            });
        }
        return all;
    }

    /// The height of the highest bin of a probability density.
    static double peakOf(const std::vector<double>& values, double width) {
        std::map<double, double> counts;
        for (const double value : values)
            if (std::isfinite(value)) ++counts[std::floor(value / width)];
        return std::ranges::max_element(counts, {}, [](const auto& bin) { return bin.second; })->second / width /
               static_cast<double>(values.size());
    }

    static double meanVoronoiDistance(const Simulation& simulation) {
        std::vector<double> means;
        for (const auto& shell : voronoiNeighbours(simulation.neighbours())) {
            means.push_back(0);
            for (const Neighbour& other : shell)
                means.back() += std::sqrt(other.distanceSquared) / static_cast<double>(shell.size());
        }
        return meanOf(means);
    }

    struct Grazing {
        std::vector<double> standing, distance, before, after;
    };

    /// Five hours. A packing starts when a quarter of the flock runs, and ends when none does.
    static Grazing grazingOf(const Scenario& scenario) {
        Grazing result;
        for (Simulation simulation(scenario); simulation.steps() < 18'000; simulation.step()) {
            const Snapshot now = simulation.snapshot();
            const auto fasterThan = [&](double speed) {
                return std::ranges::count_if(now.herd,
                                             [&](const auto& sheep) { return length(sheep.velocity) > speed; });
            };
            const bool packing = result.before.size() > result.after.size();
            if (packing ? fasterThan(0.41) == 0 : fasterThan(0.41) >= 25)
                (packing ? result.after : result.before).push_back(meanVoronoiDistance(simulation));
            if (now.step % 60 == 0) result.distance.push_back(meanVoronoiDistance(simulation));
            result.standing.push_back(1 - static_cast<double>(fasterThan(0.01)) / 100);
        }
        return result;
    }

private Q_SLOTS:
    void strombomsDogNeedsSheepThatHeedHalfTheFlock() {
        struct Cell {
            double count, neighbours;
            bool herds;
        };
        for (const Cell cell : {Cell{20, 11, true},
                                {50, 28, true},
                                {100, 55, true},
                                {150, 149, true},
                                {50, 11, false},
                                {100, 13, false}}) {
            const int runs = cell.herds ? 20 : 10;
            const int won = successes(scenarioWith("strombom-2014", {{"herd.count", cell.count},
                                                                     {"herd.neighbours", cell.neighbours},
                                                                     {"herd.detection_range", 45.0}}),
                                      runs);
            qInfo("N = %.0f, n = %.0f: %d of %d", cell.count, cell.neighbours, won, runs);
            VERIFY_WITHIN(1.0 * won / runs, cell.herds ? 0.95 : -infinity, cell.herds ? infinity : 0.1);
        }
    }

    /// The peaks are read from the paper's Fig. 6; the rest is from an independent implementation.
    void jadhavsModelHasItsDistributions() {
        struct Expected {
            const char* variant;
            double cohesion, polarization, elongation, gap, side, cohesionPeak, elongationPeak;
        };
        for (const Expected& e : {Expected{"as-coded", 3.23, 0.77, 0.82, 2.64, 3.61, 0.97, 1.06},
                                  {"as-described", 2.83, 0.82, 0.54, 5.63, 1.03, 1.59, 2.16}}) {
            const bool described = std::string_view(e.variant) == "as-described";
            const Drive drive =
                jadhavDrives(e.variant, described ? 300 : 1200); // the coded form's runs differ far more
            qInfo("%s: C %.2f, P %.2f, E %.2f, gap %.2f, side %.2f; peaks C %.2f, P %.1f, E %.2f", e.variant,
                  meanOf(drive.cohesion), meanOf(drive.polarization), median(drive.elongation), median(drive.gap),
                  median(drive.side), peakOf(drive.cohesion, 0.1), peakOf(drive.polarization, 0.02),
                  peakOf(drive.elongation, 0.1));
            VERIFY_RELATIVE(meanOf(drive.cohesion), e.cohesion, 0.05);
            VERIFY_RELATIVE(meanOf(drive.polarization), e.polarization, 0.05);
            VERIFY_RELATIVE(median(drive.elongation), e.elongation, 0.1);
            VERIFY_RELATIVE(median(drive.gap), e.gap, 0.15);
            VERIFY_RELATIVE(median(drive.side), e.side, 0.15);
            VERIFY_RELATIVE(peakOf(drive.cohesion, 0.1), e.cohesionPeak, 0.15);
            // The described form's peak is so narrow that its height follows the width of the bins, which is not known.
            VERIFY_AT_LEAST(peakOf(drive.elongation, 0.1), 0.85 * e.elongationPeak);
            if (described) QEXPECT_FAIL("", "The peak of elongation is a third higher than the reference's", Continue);
            VERIFY_AT_MOST(peakOf(drive.elongation, 0.1), 1.15 * e.elongationPeak);
        }
    }

    void ginellisFlockSpreadsAndPacks() {
        std::array<Grazing, 2> runs;
        overSeeds(2, [&](std::int64_t which) {
            runs[which - 1] = grazingOf(scenarioWith("grazing", {{"herd.imitation", which == 1 ? 15.0 : 0.0}}));
            return 0;
        });
        const auto& [usual, aloof] = runs;
        qInfo("standing %.2f; %zu packings, from %.1f to %.1f m; spacing %.1f m, and %.1f m with %zu packings without "
              "imitation",
              meanOf(usual.standing), usual.before.size(), meanOf(usual.before), meanOf(usual.after),
              meanOf(usual.distance), meanOf(aloof.distance), aloof.before.size());
        VERIFY_WITHIN(meanOf(usual.standing), 0.7, 0.93);
        VERIFY_WITHIN(300.0 / static_cast<double>(usual.before.size()), 10, 35);
        VERIFY_WITHIN(meanOf(usual.after), 1, 0.65 * meanOf(usual.before));
        QVERIFY(aloof.before.empty());
        VERIFY_AT_LEAST(meanOf(aloof.distance), 2 * meanOf(usual.distance));
    }

    /// The accuracies are read from the paper's Fig. 1.
    void couzinsFewLeadTheMany() {
        struct Point {
            double count, informed, accuracy;
            int runs;
        };
        for (const Point point : {Point{10, 1, 0.35, 400},
                                  {10, 2, 0.61, 200},
                                  {10, 5, 0.85, 100},
                                  {30, 3, 0.48, 900},
                                  {30, 6, 0.79, 60},
                                  {50, 5, 0.70, 100},
                                  {50, 10, 0.88, 30},
                                  {100, 10, 0.90, 60}}) {
            const Scenario scenario =
                scenarioWith("informed-leaders", {{"herd.count", point.count},
                                                  {"herd.informed", point.informed},
                                                  {"herd.start_radius", std::sqrt(point.count / pi)}});
            const double accuracy =
                1 - std::sqrt(1 - meanOf(overSeeds(point.runs, [&](std::int64_t seed) {
                                  Vec2 earlier;
                                  const Snapshot end =
                                      watchRun(withSeed(scenario, seed), 2500, 2450,
                                               [&](const Snapshot& now) { earlier = measuresOf(now).centroid; });
                                  return unit(measuresOf(end).centroid - earlier).x;
                              })));
            qInfo("%.0f of %.0f informed: %.2f against %.2f", point.informed, point.count, accuracy, point.accuracy);
            VERIFY_NEAR(accuracy, point.accuracy, 0.08);
        }
    }
};

const bool publishedTest = enrol<PublishedTest>();

} // namespace drover::test

#include "published_test.moc"
