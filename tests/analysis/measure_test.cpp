#include "analysis/measure/colour_scale.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace drover::test {

class MeasureTest : public QObject {
    Q_OBJECT

    /// Six animals on a circle of radius 2, walking round it at speed 3, with a dog 5 from its centre.
    static Tracks ring(Vec2 centre, Vec2 period) {
        TracksBuilder builder;
        const std::uint32_t clip = builder.clip("1", "1");
        for (int i = 0; i < 6; ++i) {
            const Vec2 out = direction(i * pi / 3);
            builder.add({clip, builder.animal(std::to_string(i), Role::sheep), 0, 0, wrapped(centre + 2 * out, period),
                         3 * leftOf(out)});
        }
        builder.add({clip, builder.animal("dog", Role::dog), 0, 0, wrapped(centre + Vec2{3, 4}, period)});
        Tracks tracks = std::move(builder).build().tracks;
        tracks.period = period;
        return tracks;
    }

private Q_SLOTS:
    void aRingHasItsKnownMeasuresAlsoAstrideAPeriodicEdge() {
        for (const Tracks& tracks : {ring({5e5, 4e6}, {}), ring({0.5, 19}, {20, 20})}) {
            const Analysis analysis = analysisOf(tracks);
            const FrameMeasures& frame = analysis.group.frames[0];
            VERIFY_NEAR(frame.cohesion, 2.0, 1e-8);
            VERIFY_NEAR(frame.polarization, 0.0, 1e-8);
            VERIFY_NEAR(frame.milling, 1.0, 1e-8);
            VERIFY_NEAR(frame.speed, 3.0, 1e-8);
            VERIFY_NEAR(frame.nearestNeighbour, 2.0, 1e-8);
            VERIFY_NEAR(frame.dogDistance, 5.0, 1e-8);
            VERIFY_NEAR(analysis.rows.crowding.density[0], 4 / (pi * 16), 1e-8);
            QVERIFY(std::isnan(frame.elongation));
            QCOMPARE(analysis.rows.notSampled.noReference, 6U);
        }
    }

    void anglesAreSignedAndTheHerdFrameTravelsUp() {
        // The herd goes east. Animal 1 is in front and to the left, and turns left.
        const Tracks tracks = readText("t,id,x,y,vx,vy\n0,1,3.5,1.5,1,1\n0,2,-3.5,-1.5,1,-1\n0,3,0,0,1,0\n").tracks;
        const Analysis analysis = analysisOf(tracks, {{"analysis.herd_cell", 1.0}});
        QCOMPARE(toDegrees(analysis.rows.samples[0].angle), 45.0);
        QVERIFY(analysis.herd.cells[analysis.herd.cellOfSample[0]].centre == Vec2({-1.5, 3.5}));
        QCOMPARE(analysis.group.frames[0].elongation, 7.0 / 3);
        VERIFY_CONTAINS(analysis.warnings.front().text, "uses 2 neighbours in place of 5");
    }

    void velocitiesNeverCrossAGapOrAClip() {
        // Every fifth frame was tracked, at 25 frames a second, so each end is one recorded frame away.
        std::string text = "clip,frame,id,x,y\n";
        for (const int frame : {0, 5, 10, 15, 25, 30, 35, 40})
            text += fmt::format("{},{},a,{},0\n", frame < 40 ? 1 : 2, frame, frame * frame);
        const std::vector<Vec2> velocities = analysisOf(readText(text, {{"import.fps", 25.0}}).tracks).rows.velocity;
        const std::array expected{missing, 250.0, 500.0, missing, missing, 1500.0, missing, missing};
        for (std::size_t row = 0; row < expected.size(); ++row) QCOMPARE(velocities[row].x, expected[row]);
    }

    void spreadIsTheCircularStandardDeviation() {
        AngleSums sums = AngleSums::of(pi / 3);
        sums += AngleSums::of(-pi / 3);
        QCOMPARE(sums.spread(), toDegrees(std::sqrt(2 * std::numbers::ln2)));
        QCOMPARE(sums.standardDeviation(), 60 * std::numbers::sqrt2);
    }

    void everyObservationIsInOneCellAndMostAreShown() {
        const Tracks tracks = plantedHerd({.law = {30, 0}});
        const Analysis analysis = analysisOf(tracks);
        for (const CellMap* map : {&analysis.ground, &analysis.herd}) {
            double animals = 0;
            double shown = 0;
            for (const MapCell& cell : map->cells) {
                animals += cell.occupancy * square(map->cellSize);
                shown += cell.shown ? cell.angles.count : 0;
                QCOMPARE(cell.hasSamples, cell.angles.count >= 30);
                QCOMPARE(cell.shown, cell.angles.count >= 30 && cell.visits >= 4);
            }
            QCOMPARE(animals, 40.0);
            VERIFY_WITHIN(shown / static_cast<double>(analysis.rows.samples.size()), 0.8, 1);
        }
    }

    void colourScalesFollowTheirFormulas() {
        const std::vector<double> values{1, 10, 100};
        QCOMPARE(ColourScale(ScaleKind::linear, values).position(50.5), 0.5);
        QCOMPARE(ColourScale(ScaleKind::log, values).position(10), 0.5);
        const ColourScale sigmoid(ScaleKind::logSigmoid, values);
        QCOMPARE(sigmoid.midpoint(), 10.0);
        QCOMPARE(sigmoid.steepness(), 2 / std::numbers::ln10);
        const auto logistic = [](double x) { return 1 / (1 + std::exp(-x)); };
        QCOMPARE(sigmoid.position(10 * std::sqrt(10.0)), (logistic(1) - logistic(-2)) / (logistic(2) - logistic(-2)));
        for (const ScaleKind kind : {ScaleKind::linear, ScaleKind::log, ScaleKind::logSigmoid})
            for (const auto& odd : std::vector<std::vector<double>>{{}, {0}, {0, 0, 7}, {5, 5}, {31, 32}}) {
                VERIFY_WITHIN(ColourScale(kind, odd).position(0), 0, 1);
                VERIFY_WITHIN(ColourScale(kind, odd).ticks(0.17).size(), 2, 7);
            }
    }
};

const bool measureTest = enrol<MeasureTest>();

} // namespace drover::test

#include "measure_test.moc"
