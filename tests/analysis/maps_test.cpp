#include "analysis/figures/map_figure.h"
#include "analysis/maps/kernel.h"
#include "analysis/maps/mosaic.h"
#include "analysis/maps/paths.h"
#include "analysis/maps/site.h"
#include "core/base/random.h"
#include "core/tracks/tracks_builder.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/herds.h"
#include "tests/support/seeds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

class MapsTest : public QObject {
    Q_OBJECT

    /// Animals that cross a field of 40 m by 20 m eastwards, and start again. A heading deviates by `spreadAt` degrees,
    /// with a memory of half a second. They keep to lanes, which crowd towards the south.
    static AnalysedRecording crossings(const std::function<double(Vec2)>& spreadAt, int trials, std::int64_t seed = 1) {
        constexpr double memory = 0.8;
        TracksBuilder builder;
        for (int trial = 0; trial < trials; ++trial) {
            const std::uint32_t clip = builder.clip(std::to_string(trial + 1), "1");
            for (std::uint32_t id = 0; id < 40; ++id) {
                Random random(movedSeed(seed), trial, id, Purpose::placement);
                const Vec2 start{random.uniform(0, 40), 20 * square(random.uniform())};
                double deviation = random.normalPair().x;
                for (int frame = 0; frame < 200; ++frame) {
                    deviation = memory * deviation + std::sqrt(1 - square(memory)) * random.normalPair().x;
                    const Vec2 at{std::fmod(start.x + 0.1 * frame, 40), start.y};
                    builder.add({clip, builder.animal(std::to_string(id), Role::sheep), 1.0 * frame, frame / 10.0, at,
                                 direction(toRadians(spreadAt(at)) * deviation)});
                }
            }
        }
        Progress progress;
        return analyseRecording(
            std::make_shared<const Recording>(Recording{std::move(builder).build().tracks, "planted"}), {}, progress);
    }

    static double patch(Vec2 at) { return 15 + 20 * std::exp(-lengthSquared(at - Vec2{26, 7}) / (2 * square(5.0))); }

    /// The root mean square error where the map is not faded.
    static double errorOf(const Surface& map, const std::function<double(Vec2)>& truth) {
        std::vector<double> squares;
        for (std::size_t c = 0; c < map.values.size(); ++c)
            if (map.opacity[c] == 1) squares.push_back(square(map.values[c] - truth(map.grid.centreOf(c))));
        return std::sqrt(momentsOf(squares).mean);
    }

private Q_SLOTS:
    void theKernelIsTheSumOverAllCells() {
        const MapGrid grid{.width = 23, .height = 11};
        Random random(1, 0, 0, Purpose::placement);
        std::vector<double> values(grid.size());
        std::ranges::generate(values, [&] { return random.uniform(); });
        std::vector<double> sums = values;
        sumByKernel(sums, grid, 2.5);
        for (std::size_t c = 0; c < grid.size(); ++c) {
            double sum = 0;
            for (std::size_t other = 0; other < grid.size(); ++other)
                sum += values[other] *
                       std::exp(-lengthSquared(grid.centreOf(c) - grid.centreOf(other)) / (2 * square(2.5)));
            VERIFY_NEAR(sums[c], sum, 0.01);
            QCOMPARE(grid.indexOf(grid.centreOf(c)), c);
        }
    }

    void aPlantedPatchIsFoundBetterThanByCells() {
        const AnalysedRecording planted = crossings(patch, 12);
        const KernelMap map = smoothMapOf(planted, MapFrame::ground)->spread;
        std::vector<double> ofCells;
        for (const MapCell& cell : planted.analysis->ground.cells)
            if (cell.shown) ofCells.push_back(square(cell.spread - patch(cell.centre)));
        const double cellError = std::sqrt(momentsOf(ofCells).mean);
        qInfo("σ %.2f m: an error of %.2f°, and %.2f° in cells. The peak is %.1f°.", map.bandwidth, errorOf(map, patch),
              cellError, map.at({26, 7}));
        QVERIFY(map.beatsTheMean);
        VERIFY_AT_MOST(errorOf(map, patch), 2);
        VERIFY_AT_MOST(errorOf(map, patch), 0.6 * cellError);
        VERIFY_NEAR(map.at({26, 7}), 35, 5);
        VERIFY_NEAR(map.at({6, 7}), 15, 2);
    }

    void aFinerPatternGetsANarrowerKernel() {
        const auto stripes = [](Vec2 at) { return 25 + 10 * std::sin(twoPi * at.x / 6); };
        const auto slope = [](Vec2 at) { return 15 + at.x / 2; };
        const KernelMap fine = smoothMap(crossings(stripes, 12), MapFrame::ground).spread;
        const KernelMap broad = smoothMap(crossings(slope, 12), MapFrame::ground).spread;
        qInfo("σ %.2f m and %.2f m, with errors of %.2f° and %.2f°", fine.bandwidth, broad.bandwidth,
              errorOf(fine, stripes), errorOf(broad, slope));
        VERIFY_AT_MOST(fine.bandwidth, broad.bandwidth / 1.9);
        VERIFY_AT_MOST(errorOf(fine, stripes), 5);
        VERIFY_AT_MOST(errorOf(broad, slope), 2);
    }

    void aLevelFieldIsLevelAndSaysSo() {
        int patterns = 0;
        for (std::int64_t seed = 1; seed <= 10; ++seed) {
            const KernelMap map = smoothMap(crossings([](Vec2) { return 25; }, 3, seed), MapFrame::ground).spread;
            patterns += map.beatsTheMean ? 1 : 0;
            VERIFY_AT_MOST(errorOf(map, [](Vec2) { return 25; }), 3);
        }
        qInfo("%d of 10 level fields show a pattern", patterns);
        VERIFY_AT_MOST(patterns, 1);
        const Chart chart =
            mapFigure(crossings([](Vec2) { return 25; }, 3, 11), {}, MapFrame::ground, MapQuantity::deviation, {})
                .chart();
        VERIFY_CONTAINS(chart.caption, "may be chance");
        VERIFY_AT_LEAST(chart.map.bar->scale.range().size(), 22);
    }

    void aShortClipStillGivesAMapButProvesNoPattern() {
        Progress progress;
        const AnalysedRecording brief =
            analyseRecording(std::make_shared<const Recording>(Recording{flockToFilm(15, 40)}), {}, progress);
        const KernelMap map = smoothMap(brief, MapFrame::ground).spread;
        std::vector<double> opacities;
        for (const Sample& sample : brief.analysis->rows.samples)
            if (const std::size_t cell = map.grid.indexOf(brief.tracks().position[sample.row]); cell < map.grid.size())
                opacities.push_back(map.opacity[cell]);
        VERIFY_AT_LEAST(median(opacities), 0.7);
        QVERIFY(!map.beatsTheMean);
    }

    void aChangeOfUnitChangesNoMap() {
        constexpr double scale = 31.7;
        const AnalysedRecording metres = crossings(patch, 2);
        Recording scaled = *metres.recording;
        for (std::vector<Vec2>* column : {&scaled.tracks.position, &scaled.tracks.velocity})
            for (Vec2& value : *column) value = scale * value;
        Progress progress;
        const KernelMap first = smoothMap(metres, MapFrame::ground).spread;
        const KernelMap second =
            smoothMap(analyseRecording(std::make_shared<const Recording>(scaled), {}, progress), MapFrame::ground)
                .spread;
        VERIFY_NEAR(second.bandwidth / first.bandwidth, scale, 0.01);
        for (const Vec2 at : {Vec2{10, 1}, {20, 6}, {26, 7}}) VERIFY_NEAR(second.at(scale * at), first.at(at), 0.1);
    }

    void theDensityIsTheLocalMeanOfTheSamples() {
        const AnalysedRecording planted = crossings(patch, 4);
        const KernelMap map = smoothMap(planted, MapFrame::ground).density;
        for (const Vec2 near : {Vec2{10, 1}, {20, 6}, {30, 14}}) {
            const Vec2 at = map.grid.centreOf(map.grid.indexOf(near));
            Vec2 sums;
            for (const Sample& sample : planted.analysis->rows.samples)
                sums += std::exp(-lengthSquared(
                                     map.grid.centreOf(map.grid.indexOf(planted.tracks().position[sample.row])) - at) /
                                 (2 * square(map.bandwidth))) *
                        Vec2{sample.density, 1};
            VERIFY_NEAR(map.values[map.grid.indexOf(at)] / (sums.x / sums.y), 1, 0.005);
        }
        VERIFY_AT_LEAST(map.at({20, 1}), 1.5 * map.at({20, 12}));
    }

    void theVisitsAreThoseOfABruteForceCount() {
        const AnalysedRecording planted = crossings(patch, 2);
        const KernelMap map = smoothMap(planted, MapFrame::ground).spread;
        const Tracks& tracks = planted.tracks();
        const std::vector<double> starts = playingStarts(tracks);
        const Vec2 at = map.grid.centreOf(map.grid.indexOf({20, 4}));
        std::map<std::pair<std::uint32_t, int>, double> weights;
        for (const Sample& sample : planted.analysis->rows.samples) {
            const Frame& frame = tracks.frames[sample.frame];
            weights[{tracks.animal[sample.row],
                     static_cast<int>((starts[frame.clip] + frame.time) / (3 * planted.analysis->correlationTime))}] +=
                std::exp(-lengthSquared(tracks.position[sample.row] - at) / (2 * square(map.bandwidth)));
        }
        Vec2 sums;
        for (const auto& [visit, weight] : weights) sums += Vec2{weight, square(weight)};
        VERIFY_NEAR(map.visits[map.grid.indexOf(at)] / (square(sums.x) / sums.y), 1, 0.05);
    }

    void groundThatWasHardlyVisitedIsNotColoured() {
        const AnalysedRecording planted = crossings(patch, 6);
        const auto isKept = [&](const Sample& sample) {
            const Vec2 at = planted.tracks().position[sample.row];
            return at.y < 8 && (at.x < 14 || at.x > 26 || (at.y < 3));
        };
        const KernelMap map = smoothMap(planted, MapFrame::ground, isKept).spread;
        QVERIFY(std::isnan(map.at({20, 7})) && !std::isnan(map.at({7, 5})));
        const auto lone = [&](const Sample& sample) {
            return planted.tracks().animal[sample.row] == 0 && sample.frame < 80; // about five visits
        };
        const auto herdAndStray = [&](const Sample& sample) {
            return planted.tracks().position[sample.row].y < 3 ||
                   (planted.tracks().animal[sample.row] < 4 && sample.frame < 200);
        };
        const KernelMap withStrays = smoothMap(planted, MapFrame::ground, herdAndStray).spread;
        for (std::size_t c = 0; c < withStrays.grid.size(); ++c)
            if (withStrays.grid.centreOf(c).y > 6) VERIFY_AT_MOST(withStrays.opacity[c], 0.5);
        QVERIFY(std::ranges::all_of(smoothMap(planted, MapFrame::ground, lone).spread.opacity,
                                    [](double opacity) { return opacity < 0.5; }));
    }

    void aPathEndsAtAGapAndKeepsItsEnds() {
        std::string text = "t,id,x,y\n";
        for (int t = 0; t < 40; ++t) {
            text += fmt::format("{},a,{},0\n", t, t);
            if (t < 11 || t > 24) text += fmt::format("{},b,{},3\n", t, t);
        }
        const Tracks tracks = readText(text).tracks;
        std::vector<std::string> paths;
        for (const AnimalPath& path : pathsIn(tracks, tracks.clips[0], {.everyPoint = 4}))
            paths.push_back(fmt::format("{} {} {} {}", tracks.animals[path.animal].id, path.points.front().time,
                                        path.points.back().time, path.points.size()));
        QCOMPARE(paths, (std::vector<std::string>{"a 0 39 11", "b 0 10 4", "b 25 39 5"}));
    }

    void theMosaicHasTheGroundAndNoAnimals() {
        const Scratch scratch;
        film(flockToFilm(15, 40), {}, scratch / "flight.mp4");
        const Recording recording = read(scratch / "flight.mp4");
        const auto whiteAt = [](const Raster& picture, std::span<const Vec2> places) {
            return std::ranges::count_if(
                places, [&](Vec2 at) { return (picture.pixels.at(picture.grid.indexOf(at)) & 0xFFU) > 150; });
        };
        const Frame& frame = recording.tracks.frames[20];
        const Raster one = frameOnTheGround(recording, frame.number, groundUsedBy(recording.tracks.position));
        VERIFY_AT_LEAST(whiteAt(one, recording.tracks.herdOf(frame)), 14);
        const Raster mosaic = *GroundPicture::under(recording, {}).picture;
        QCOMPARE(whiteAt(mosaic, recording.tracks.position), 0);
        // Away from the animals, it is the frame's own grass.
        std::vector<double> differences;
        for (std::size_t c = 0; c < one.pixels.size(); c += 7)
            if (const std::uint32_t own = mosaic.pixels.at(mosaic.grid.indexOf(one.grid.centreOf(c)));
                one.pixels[c] >> 24U == 255)
                differences.push_back(std::abs(1.0 * (own >> 8U & 0xFFU) - (one.pixels[c] >> 8U & 0xFFU)));
        qInfo("The mosaic differs from a frame by a median of %.1f levels", median(differences));
        VERIFY_AT_MOST(median(differences), 6);
        QVERIFY(std::ranges::all_of(recording.tracks.position,
                                    [&](Vec2 at) { return mosaic.pixels[mosaic.grid.indexOf(at)] >> 24U > 250; }));
    }
};

const bool mapsTest = enrol<MapsTest>();

} // namespace drover::test

#include "maps_test.moc"
