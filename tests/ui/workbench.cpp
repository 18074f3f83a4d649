#include "tests/ui/workbench.h"

#include "core/sim/scenario_file.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QTabBar>
#include <QTimer>
#include <QToolButton>
#include <QWindow>

namespace drover::test {

Workbench::Workbench() : document({.scenario = loadScenario("pasture")}), window(document) {
    window.resize(1366, 768);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

QString Workbench::text(const QString& label) const {
    return find<QLabel>(label)->isVisible() ? find<QLabel>(label)->text() : QString();
}

void Workbench::settle() {
    QVERIFY(QTest::qWaitFor(
        [this] { return document.jobs().current() == nullptr && !document.live().status().times.empty(); }, 600'000));
    QTest::qWait(40);
}

void Workbench::drop(const std::filesystem::path& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(file))});
    const QPoint at = window.rect().center();
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &release);
}

void Workbench::click(const QString& name) const {
    QWidget* widget = find(name);
    QVERIFY2(widget->isVisible() && widget->isEnabled(), qPrintable(name));
    QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
}

void Workbench::openPane(const QString& title) const {
    QTabBar* bar = find<QTabWidget>("panes")->tabBar();
    for (int i = 0; i < bar->count(); ++i)
        if (bar->tabText(i) == title) QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(i).center());
    QCOMPARE(bar->tabText(bar->currentIndex()), title);
}

void Workbench::type(const QString& name, const QString& text) const {
    QWidget* widget = find(name);
    QVERIFY2(widget->isVisible(), qPrintable(name));
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(widget, text);
    QTest::keyClick(widget, Qt::Key_Return);
}

void Workbench::choose(const QString& name, const QString& item) const {
    auto* list = find<QComboBox>(name);
    QVERIFY2(list->findText(item) >= 0, qPrintable(item));
    QTest::keyClick(list, Qt::Key_F4);
    QTest::keyClick(list->view(), Qt::Key_Home);
    for (int i = 0; i < list->findText(item); ++i) QTest::keyClick(list->view(), Qt::Key_Down);
    QTest::keyClick(list->view(), Qt::Key_Return);
    QTRY_VERIFY(QApplication::activePopupWidget() == nullptr);
}

void Workbench::activate() {
    window.windowHandle()->requestActivate();
    QTRY_COMPARE(QGuiApplication::focusWindow(), window.windowHandle());
    QTest::qWait(1);
}

void Workbench::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    activate();
    QTest::keyClick(window.focusWidget() != nullptr ? window.focusWidget() : &window, key, modifiers);
}

void Workbench::answering(const std::filesystem::path& path, const std::function<void()>& action) {
    bool answered = false;
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &window, [&] {
        auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
        if (dialog == nullptr || answered) return;
        // Until its name box has the focus, the dialog replaces what is typed there as it lists the folder.
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        dialog->windowHandle()->requestActivate();
        name->setFocus();
        answered = name->hasFocus();
        if (!answered) return;
        // A question that the test does not expect must fail it, not hang it.
        QTimer::singleShot(5000, dialog, [] {
            while (QWidget* open = QApplication::activeModalWidget()) open->hide();
        });
        name->setCompleter(nullptr);
        name->selectAll();
        QTest::keyClicks(name, QString::fromStdString(path));
        QTest::keyClick(name, Qt::Key_Return);
    });
    timer.start(20);
    action();
    QVERIFY(answered);
}

void Workbench::exportFigure(const QString& view, const std::filesystem::path& path,
                             const std::function<void()>& choices) {
    QTimer::singleShot(0, &window, [&] {
        choices();
        click("exportSave");
    });
    answering(path, [&] { QTest::mouseClick(find(view)->findChild<QToolButton*>(), Qt::LeftButton); });
}

void Workbench::tick(const QString& list, const QString& item) const {
    auto* view = find<QListWidget>(list);
    view->setCurrentItem(view->findItems(item, Qt::MatchExactly).at(0));
    QTest::keyClick(view, Qt::Key_Space);
}

void Workbench::photograph(const QString& name) {
    if (qEnvironmentVariableIsEmpty("DROVER_PICTURES")) return;
    QTest::qWait(300);
    QWidget* top = &window;
    for (QDialog* dialog : window.findChildren<QDialog*>())
        if (dialog->isVisible()) top = dialog;
    top->grab().save(qEnvironmentVariable("DROVER_PICTURES") + '/' + name + ".png");
}

} // namespace drover::test
