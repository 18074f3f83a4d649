#include "analysis/study/study_file.h"
#include "core/base/safe_file.h"
#include "tests/support/files.h"
#include "tests/support/herds.h"
#include "tests/support/suite.h"
#include "tests/ui/workbench.h"
#include "ui/window/workspace_view.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPointer>
#include <QScrollArea>
#include <QScrollBar>
#include <QSettings>
#include <QSplitter>
#include <QStandardPaths>
#include <QTest>
#include <QTextBrowser>
#include <QTimer>

namespace drover::test {

class UsabilityTest : public QObject {
    Q_OBJECT

    /// What a user can reach now, without the inner parts of lists, boxes and tables.
    static std::vector<QWidget*> controlsOf(const QWidget& window) {
        std::vector<QWidget*> controls;
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            const QWidget* parent = widget->parentWidget();
            const bool inner = parent->inherits("QComboBox") || parent->inherits("QAbstractSpinBox") ||
                               parent->inherits("QTabBar") || widget->inherits("QHeaderView");
            const bool control = std::ranges::any_of(std::array{"QAbstractButton", "QComboBox", "QAbstractSpinBox",
                                                                "QLineEdit", "QAbstractItemView", "QSlider"},
                                                     [&](const char* kind) { return widget->inherits(kind); });
            if (control && !inner && widget->isVisible() && widget->isEnabled()) controls.push_back(widget);
        }
        return controls;
    }

    static void pressAtRandom(QWidget& control, Random& random) {
        if (auto* list = qobject_cast<QComboBox*>(&control)) {
            QTest::keyClick(list, random.chance(0.7) ? Qt::Key_Down : Qt::Key_Up);
        } else if (control.inherits("QLineEdit") || control.inherits("QAbstractSpinBox")) {
            const QPointer<QWidget> alive(&control);
            QTest::keyClick(&control, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(&control, std::array{"0", "1", "3", "0.5", "-1", "x", "20", "1,2"}[random.below(8)]);
            if (alive) QTest::keyClick(&control, Qt::Key_Return);
        } else if (!control.inherits("QSlider") ||
                   !control.accessibleName().contains("Animals")) { // a million would only be slow
            auto* area = qobject_cast<QAbstractScrollArea*>(&control);
            QTest::mouseClick(area != nullptr ? area->viewport() : &control, Qt::LeftButton, {}, {9, 9});
        }
    }

private Q_SLOTS:
    void everyControlHasATooltipANameAndATabStop() {
        Workbench bench;
        bench.settle();
        bench.document.edit("Add", [](Study& study) { study.add({"some", study.scenario}); });
        QStringList faults;
        for (const PageEntry& page : pageEntries()) {
            bench.openPane(page.title);
            bench.settle();
            bench.photograph("page-" + page.title);
            for (Fold* fold : bench.window.findChildren<Fold*>()) fold->setOpen(fold->isOpen() || fold->isVisible());
            bench.photograph("unfolded-" + page.title);
            QVERIFY(bench.window.size() == QSize(1366, 768));
            for (QWidget* control : controlsOf(bench.window)) {
                const auto* button = qobject_cast<QAbstractButton*>(control);
                const QString name = control->accessibleName() + (button != nullptr ? button->text() : "");
                const bool hasTip = !control->toolTip().isEmpty() || !control->parentWidget()->toolTip().isEmpty();
                const bool hasStop = (control->focusPolicy() & Qt::TabFocus) != 0 ||
                                     control->parentWidget()->focusProxy() != nullptr ||
                                     (button != nullptr && button->isCheckable());
                if (name.isEmpty() || !hasTip || !hasStop)
                    faults.append(
                        QString("%1 %2 %3").arg(control->metaObject()->className(), control->objectName(), name));
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join("; ")));
    }

    void helpOpensTheManual() {
        Workbench bench;
        bench.press(Qt::Key_F1);
        auto* manual = bench.find<QTextBrowser>("manual");
        VERIFY_CONTAINS(manual->toPlainText(), "who compare real and simulated herds");
        manual->setSource(QUrl("docs/method.md"));
        VERIFY_CONTAINS(manual->toPlainText(), "jackknife");
        bench.photograph("manual");
    }

    void unsavedWorkIsOfferedBackAfterACrash() {
        const QDir unsaved(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
        std::string left;
        {
            Workbench crashing;
            crashing.window.resume();
            crashing.type("herd.count", "17");
            QTRY_COMPARE(unsaved.entryList({"*.drover"}).size(), 1);
            left = contentsOf(unsaved.entryInfoList({"*.drover"})[0].filesystemFilePath());
            QTimer::singleShot(0, [] {
                qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(QMessageBox::Discard)->click();
            });
            QVERIFY(crashing.window.close());
        }
        QVERIFY(unsaved.entryList({"*.drover"}).isEmpty());
        writeFile(unsaved.filesystemPath() / "left.drover", left);
        Workbench bench;
        QTimer answer;
        connect(&answer, &QTimer::timeout, this, [] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
                box->button(QMessageBox::Open)->click();
        });
        answer.start(10);
        bench.window.resume();
        QCOMPARE(bench.document.study().scenario.read<HerdSettings>().count, 17);
        QVERIFY(bench.window.isWindowModified() && bench.find("herd.count")->isVisible());
        QSettings().clear();
    }

    /// DROVER_STRESS_SEED and DROVER_STRESS_PRESSES choose another run.
    void randomPressesBreakNothing() {
        const Scratch scratch;
        const std::array files{
            scratch.write("a.csv", csvOf(plantedHerd({.law = {45, -8}, .frames = 40, .animals = 12}))),
            scratch.write("b.csv", "frame,id,x,y\n1,1,0,0\n"), scratch.write("c.csv", "what")};
        Workbench bench;
        QTimer closer;
        connect(&closer, &QTimer::timeout, this, [] {
            for (QWidget* open : {QApplication::activePopupWidget(), QApplication::activeModalWidget()})
                if (open != nullptr) open->close();
        });
        closer.start(15);
        Random random(qEnvironmentVariableIntValue("DROVER_STRESS_SEED"), 0, 0, Purpose::analysis);
        auto* workspace = bench.window.findChild<WorkspaceView*>();
        for (int press = std::max(600, qEnvironmentVariableIntValue("DROVER_STRESS_PRESSES")); press > 0; --press) {
            const std::size_t what = random.below(30);
            if (what == 0) bench.drop(files[random.below(files.size())]);
            if (what == 1) bench.document.jobs().interruptAll();
            if (what == 2 || what == 3) bench.document.undoStack().undo();
            if (what == 4) bench.document.undoStack().redo();
            if (what == 5 && random.chance(0.2)) bench.document.replaceStudy({.scenario = scenarioWith("gate")});
            if (what > 25) workspace->openPage(static_cast<PageId>(random.below(pageEntries().size())));
            const std::vector<QWidget*> controls =
                controlsOf(random.chance(0.6) ? *workspace->parts().widget(random.chance(0.5) ? 0 : 2)
                                              : static_cast<QWidget&>(bench.window));
            if (!controls.empty()) pressAtRandom(*controls[random.below(controls.size())], random);
            QTest::qWait(static_cast<int>(random.below(8)));
        }
        bench.document.jobs().cancelAll();
        saveStudy(bench.document.study(), scratch / "after.drover");
        QVERIFY(loadStudy(scratch / "after.drover").study.complete() == bench.document.study().complete());
        bench.document.replaceStudy({.recordings = {{{files[0]}}}, .scenario = scenarioWith("pasture")});
        bench.settle();
        QCOMPARE(bench.document.data().analysis->law->verdict, Verdict::inverse);
    }
};

const bool usabilityTest = enrol<UsabilityTest>();

} // namespace drover::test

#include "usability_test.moc"
