#include "core/geo/earth.h"
#include "tests/support/files.h"
#include "tests/support/film.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/figures/figure_view.h"

#include <fmt/format.h>

#include <QTabWidget>

namespace drover::test {

class GroundTest : public QObject {
    Q_OBJECT

    static constexpr Vec2 site{14.57, 50.95};
    Scratch scratch_;

    static std::string degreesOf(Vec2 metres) {
        const Vec2 degrees = unprojected(metres, site);
        return fmt::format("{:.9f},{:.9f}", degrees.x, degrees.y);
    }

    std::filesystem::path fence() const {
        std::string ring;
        for (const Vec2 corner : {Vec2{24, 28}, {42, 29}, {41, 46}, {23, 45}, {24, 28}})
            ring += (ring.empty() ? "[" : ",[") + degreesOf(corner) + "]";
        return scratch_.write("fence.geojson", R"({"type": "Polygon", "coordinates": [[)" + ring + "]]}");
    }

    std::filesystem::path collars() const {
        const Tracks flock = flockToFilm(12, 80);
        std::string text = "t,id,lon,lat\n";
        for (const Frame& frame : flock.frames)
            for (std::size_t row = frame.begin; row < frame.herdEnd; ++row)
                text += fmt::format("{},{},{}\n", frame.time, flock.animals[flock.animal[row]].id,
                                    degreesOf(flock.position[row] - flock.position[0] + Vec2{35, 35}));
        return scratch_.write("collars.csv", text);
    }

    /// Brown ground of 200 m, in degrees.
    std::filesystem::path picture() const {
        QImage image(200, 200, QImage::Format_RGB32);
        image.fill(0x805020);
        image.save(QString::fromStdString(scratch_ / "ground.png"));
        const Vec2 corner = unprojected({-50, 150}, site);
        const Vec2 pixel = unprojected({1, 1}, site) - site;
        scratch_.write("ground.pgw",
                       fmt::format("{:.12f}\n0\n0\n{:.12f}\n{}\n{}\n", pixel.x, -pixel.y, corner.x, corner.y));
        scratch_.write(
            "ground.prj",
            R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["Degree",0.0174532925199433]])");
        return scratch_ / "ground.png";
    }

    static bool showsTheGround(const Workbench& bench, const QString& view) {
        const QImage shown = bench.find(view)->grab().toImage();
        return shown.pixelColor(shown.width() / 2, shown.height() * 2 / 3) == QColor(0x805020) ||
               shown.pixelColor(shown.width() * 2 / 3, shown.height() / 2) == QColor(0x805020);
    }

private Q_SLOTS:
    void aDroneClipGivesTheFirstFigure() {
        film(flockToFilm(15, 60), {}, scratch_ / "flight.mp4");
        Workbench bench;
        bench.drop(scratch_ / "flight.mp4");
        QTRY_VERIFY(bench.find("realView")->isVisible() && !bench.find("simulatedView")->isVisible());
        bench.settle();
        QTimer::singleShot(0, &bench.window, [&] {
            bench.find<QTabWidget>("exportTabs")->setCurrentIndex(1);
            bench.type("figure.frame", "12");
            bench.photograph("first-figure");
            bench.click("exportSave");
        });
        bench.answering(scratch_ / "first.svg", [&] { bench.click("exportFirstFigure"); });
        QCOMPARE(asText(contentsOf(scratch_ / "first.svg")).count("<image"), 3);
        for (const char* part : {"(a) A frame of the footage. Frame 12 ", "(b) Deviation", "mosaic", "(d) Spread"})
            VERIFY_CONTAINS(contentsOf(scratch_ / "first_caption.txt"), part);
        bench.document.save(scratch_ / "flight.drover");
        bench.settle();
        QCOMPARE(runDrover({"run", scratch_ / "flight.drover", "--figures", "svg", "--out", scratch_ / "again"}).status,
                 0);
        QCOMPARE(contentsOf(scratch_ / "again/figures/first_caption.txt"), contentsOf(scratch_ / "first_caption.txt"));
        QVERIFY(!asText(contentsOf(scratch_ / "again/report.html")).contains("--s"));
    }

    void collarsWalkOnTheirGroundWithinTheirFence() {
        Workbench bench;
        bench.dropAll({collars(), fence(), picture(), scratch_ / "ground.pgw"});
        bench.settle();
        QTRY_VERIFY(bench.picture("realView").backdrop.ground && showsTheGround(bench, "realView"));
        const Picture& shown = bench.picture("realView");
        QVERIFY(shown.backdrop.field && shown.scene.moment.herd.size() == 12);
        const Vec2 corner =
            unprojected(shown.backdrop.field->layout().arena.at(0), *shown.backdrop.units.inFile.place());
        VERIFY_AT_MOST(length(projected(corner, site) - Vec2{24, 28}), 0.001);
        for (const Snapshot::Sheep& one : shown.scene.moment.herd) QVERIFY(shown.backdrop.field->isFree(one.position));
        bench.openPane("Maps");
        bench.settle();
        const Chart map = bench.find<FigureView>("deviationMap")->figure().chart();
        QVERIFY(map.map.picture && map.map.scaleBar && map.layers.at(0).legend == "fence");
        const Raster& ground = *map.map.picture;
        for (const Vec2 post : map.layers.at(0).points)
            QVERIFY(std::isnan(post.x) || ground.grid.indexOf(post) < ground.grid.size());
        bench.photograph("collars-on-the-ground");
        bench.document.undoStack().setIndex(0);
        QVERIFY(bench.document.study().ground().empty() && !bench.document.study().scenario.units().inFile.place());
    }

    void aFarmIsDrawnOverAPictureAndExportedWithItsRun() {
        Workbench bench;
        bench.drop(picture());
        bench.settle();
        QTRY_VERIFY(showsTheGround(bench, "simulatedView"));
        VERIFY_NEAR(bench.picture().backdrop.field->size().x, 200, 2);
        QTRY_VERIFY(bench.picture().scene.moment.time > 0.5);
        bench.exportFigure({}, scratch_ / "farm.png");
        VERIFY_CONTAINS(contentsOf(scratch_ / "farm_caption.txt"), "from ground.png");
    }
};

const bool groundTest = enrol<GroundTest>();

} // namespace drover::test

#include "ground_test.moc"
