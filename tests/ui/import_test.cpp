#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/controls/table_view.h"
#include "ui/figures/figure_view.h"
#include "ui/window/page_registry.h"

#include <fmt/format.h>

#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTabWidget>

namespace drover::test {

class ImportTest : public QObject {
    Q_OBJECT

    /// Four animals walk east, 2 px a frame and 30 apart. Ids 1 and 2 change places at frame 40, and 3 misses frame 70.
    static std::string rows() {
        std::string text;
        for (int frame = 0; frame < 100; ++frame)
            for (int id = 1; id <= 4; ++id)
                text += id == 3 && frame == 70 ? "70,3,NA,NA\n"
                                               : fmt::format("{},{},{},{}\n", frame,
                                                             frame >= 40 && id < 3 ? 3 - id : id, 2 * frame, 30 * id);
        return text;
    }

    Scratch scratch_;

private Q_SLOTS:
    void aUsersTextIsNeverTakenForMarkup() {
        std::string text = "trial,frame,id,x,y,length_unit\n";
        for (int frame = 0; frame < 60; ++frame)
            for (int id = 1; id <= 5; ++id)
                text += fmt::format("<i>t,{},<i>{},{},{},<i>u\n", frame, id, 2 * frame + (frame * id % 3), 30 * id);
        Workbench bench;
        bench.drop(scratch_.write("<i>.csv", text));
        QTRY_VERIFY_WITH_TIMEOUT(bench.document.data() && bench.document.data().units().length == "<i>u", 30'000);
        for (const PageEntry& page : pageEntries()) bench.openPane(page.title);
        int labels = 0;
        int tips = 0;
        for (const QWidget* widget : bench.window.findChildren<QWidget*>()) {
            QVERIFY2(!widget->toolTip().contains("<i>"), qPrintable(widget->toolTip()));
            tips += widget->toolTip().contains("&lt;i&gt;u") ? 1 : 0;
            const auto* label = qobject_cast<const QLabel*>(widget);
            if (label == nullptr || !label->text().contains("<i>")) continue;
            QVERIFY2(label->textFormat() == Qt::PlainText, qPrintable(label->text()));
            ++labels;
        }
        QVERIFY(labels > 0 && tips > 0);
    }

    void aTableWithNoHeaderIsSettledInTheDialogAsOnTheCommandLine() {
        const auto file = scratch_.write("bare.csv", rows());
        Workbench bench;
        bench.drop(file);
        QTRY_VERIFY_WITH_TIMEOUT(bench.window.findChild<QDialog*>("importDialog") != nullptr, 30'000);
        QTRY_VERIFY(bench.text("importCheck").contains("no header"));
        QVERIFY(!bench.find("importOpen")->isEnabled() &&
                bench.find<TableView>("previewRows")->model()->index(1, 3).data() == "60");
        for (const auto& [key, number] : {std::pair{"frame", "1"}, {"id", "2"}, {"x", "3"}, {"y", "4"}}) {
            bench.choose(QString("column.") + key, number);
            QTRY_VERIFY(bench.text("importCheck") != "Reading…");
        }
        auto* dialog = bench.find("importDialog");
        for (const auto& [key, text] :
             {std::pair{"import.fps", "10"}, {"import.scale", "0.05"}, {"import.dogs", "4"}}) {
            auto* line = dialog->findChild<QLineEdit*>(key);
            QTest::keyClicks(line, text);
            QTest::keyClick(line, Qt::Key_Return);
        }
        bench.choose("import.y", "down");
        QTRY_VERIFY(bench.text("importCheck").contains("sign was changed"));
        VERIFY_CONTAINS(bench.text("importCheck"), "at a median speed of 1 m/s");
        VERIFY_CONTAINS(bench.text("importCheck"), "3 herd animals, 1 dog");
        bench.click("importOpen");
        bench.settle();
        QCOMPARE(runDrover({"convert", file, "--columns", "frame=1,id=2,x=3,y=4", "--fps", "10", "--scale", "0.05",
                            "--set", "import.dogs=4", "--set", "import.y=down", "--out", scratch_ / "tracks.csv"})
                     .status,
                 0);
        QCOMPARE(csvOf(bench.document.data().tracks()), contentsOf(scratch_ / "tracks.csv"));
    }

    void aSwapIsFoundMendedAndUndone() {
        const std::string text = "frame,id,x,y\n" + rows();
        Workbench bench;
        bench.drop(scratch_.write("herd.csv", text));
        bench.settle();
        QVERIFY(QApplication::activeModalWidget() == nullptr);
        bench.openPane("Quality");
        auto* flags = bench.find<TableView>("flags");
        QCOMPARE(flags->model()->rowCount(), 3);
        QWidget* plot = bench.find("quality");
        QTest::mouseClick(plot, Qt::LeftButton, {}, {plot->width() * 9 / 10, plot->height() / 2});
        VERIFY_WITHIN(bench.picture("realView").scene.moment.step, 85, 97);
        QTest::mouseClick(flags->viewport(), Qt::LeftButton, {},
                          flags->visualRect(flags->model()->index(0, 0)).center());
        QCOMPARE(bench.picture("realView").scene.moment.step, 40);

        auto* view = bench.find<FieldView>("realView");
        bench.click("mend.next");
        QCOMPARE(view->picture().selected, std::vector<std::string>{"1"});
        QTest::mouseClick(view, Qt::LeftButton, Qt::ShiftModifier, view->camera().toPixel({80, 30}).toPoint());
        bench.click("mend.swap");
        bench.settle();
        QCOMPARE(flags->model()->rowCount(), 1);
        bench.type("clean.fill_gap", "2");
        bench.settle();
        QCOMPARE(flags->model()->rowCount(), 0);
        flags->setFocus();
        for (int i = 0; i < 2; ++i) bench.press(Qt::Key_Z, Qt::ControlModifier);
        bench.settle();
        QCOMPARE(flags->model()->rowCount(), 3);

        bench.find<QTabWidget>("qualityTables")->setCurrentIndex(1);
        bench.answering(scratch_ / "out.csv", [&] { bench.click("exportQuality"); });
        QCOMPARE(contentsOf(scratch_ / "out.csv"),
                 "cause,rows,file,place\nno position,1,herd.csv,\"line 284, id 3\"\n");
        QCOMPARE(contentsOf(scratch_ / "herd.csv"), text);
    }
};

const bool importTest = enrol<ImportTest>();

} // namespace drover::test

#include "import_test.moc"
