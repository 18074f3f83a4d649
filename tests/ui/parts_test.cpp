#include "core/base/toml_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/support/walking_herd.h"
#include "tests/ui/workbench.h"
#include "ui/controls/table_view.h"
#include "ui/figures/figure_view.h"

#include <QApplication>

namespace drover::test {

class PartsTest : public QObject {
    Q_OBJECT

    void open(Workbench& bench, const char* page) const {
        bench.drop(herd_);
        bench.settle();
        bench.openPane(page);
        bench.settle();
    }

    static void clickCell(TableView& table, int row, int column) {
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(row, column)).center());
    }

    Scratch scratch_;
    std::filesystem::path herd_ =
        scratch_.write("made-up.csv", csvOf(WalkingHerd{.trials = 4, .spread = 50, .slope = -90}.tracks()));

private Q_SLOTS:
    void conditionsAreTypedInTheTableAndCompared() {
        Workbench bench;
        open(bench, "Trials");
        auto* trials = bench.find<TableView>("trials");
        QCOMPARE(trials->model()->rowCount(), 4);
        for (int row = 0; row < 4; ++row) {
            clickCell(*trials, row, 1);
            QTest::keyClick(trials, Qt::Key_F2);
            QTest::keyClicks(QApplication::focusWidget(), row < 2 ? "dog" : "no dog");
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
            QApplication::processEvents();
            bench.settle();
        }
        QCOMPARE(plainText(bench.document.study().settings.at("analysis.conditions")), "dog: 1, 2; no dog: 3, 4");
        VERIFY_CONTAINS(bench.text("trialsSentence"), "with trials as the units");
        QCOMPARE(bench.find<FigureView>("trialFigure0")->figure().name, "law_by_condition");
        QCOMPARE(bench.find<TableView>("differences")->model()->rowCount(), 9);
        bench.photograph("conditions");
    }

    void anAnimalIsSelectedEverywhere() {
        Workbench bench;
        open(bench, "Animals");
        auto* animals = bench.find<TableView>("animals");
        clickCell(*animals, 3, 0);
        QCOMPARE(bench.picture("realView").selected, std::vector<std::string>{"3"});

        auto* view = bench.find<FieldView>("realView");
        const Scene::Tracked other = view->picture().scene.tracked.at(7);
        QTest::mouseClick(view, Qt::LeftButton, {}, view->camera().toPixel(other.position).toPoint());
        QCOMPARE(animals->currentIndex().data().toString(), asText(other.id));
        bench.photograph("animals");
    }

    void stretchesAreMarkedUnderThePlayhead() {
        Workbench bench;
        open(bench, "Time");
        auto* plot = bench.find<FigureView>("timePlot");
        const auto markAt = [&](double time) {
            const QPoint place(qRound(plot->pixelOf({time, 0}).x()), plot->height() / 2);
            QTest::mouseClick(plot, Qt::LeftButton, {}, place);
            VERIFY_NEAR(bench.picture("realView").scene.moment.time, time, 0.1);
            VERIFY_NEAR(plot->findChild<QWidget*>("playhead")->x(), place.x(), 1);
            bench.click("markStretch");
            bench.settle();
        };
        for (const double time : {1.0, 6.0}) markAt(time);
        bench.type("stretchName", "driving");
        for (const double time : {14.0, 8.0}) markAt(time);
        VERIFY_CONTAINS(plainText(bench.document.study().settings.at("analysis.stretches")), " in trial 1; driving: ");
        VERIFY_CONTAINS(bench.text("stretchesSentence"), "fifths of each one's time");
        bench.photograph("stretches");
    }

    void aCurveThatPredictsBetterCanBeApplied() {
        Workbench bench;
        bench.drop(herd_);
        bench.settle();
        bench.openPane("Law");
        bench.photograph("curve");
        bench.click("apply_curve_law");
        QVERIFY(readLaw(bench.document.study().scenario.given()).form != LawForm::affine);
    }
};

const bool partsTest = enrol<PartsTest>();

} // namespace drover::test

#include "parts_test.moc"
