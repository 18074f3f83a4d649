#include "tests/ui/workbench.h"

#include "core/sim/scenario_file.h"
#include "ui/window/page_registry.h"

#include <QAbstractItemView>
#include <QAction>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QTabBar>
#include <QTimer>
#include <QToolButton>
#include <QWindow>

namespace drover::test {
namespace {

/// A label or a button that has less room than its text needs, or that reaches beyond the side of what holds it.
bool isClipped(const QWidget& widget) {
    if (!widget.inherits("QLabel") && !widget.inherits("QAbstractButton")) return false;
    if (widget.property("text").toString().isEmpty() || widget.parentWidget()->inherits("QTabBar")) return false;
    for (const QWidget* above = widget.parentWidget(); above != nullptr && !above->isWindow();
         above = above->parentWidget())
        if (widget.mapTo(above, QPoint(widget.width(), 0)).x() > above->width()) return true;
    if (widget.hasHeightForWidth()) return widget.height() < widget.heightForWidth(widget.width());
    return widget.width() < std::min(widget.minimumSizeHint().width(), widget.maximumWidth());
}

} // namespace

Workbench::Workbench() : document({.scenario = loadScenario("pasture")}), window(document) {
    window.resize(1366, 768);
    if (!qEnvironmentVariableIsEmpty("DROVER_TEST_DARK")) window.findChild<QAction*>("dark")->setChecked(true);
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

QString Workbench::text(const QString& label) const {
    QWidget* widget = reach(label);
    if (!widget->isVisible()) return {};
    if (const auto* card = qobject_cast<AnswerCard*>(widget)) return card->plainText();
    const auto* linked = dynamic_cast<LinkedText*>(widget);
    return linked != nullptr ? linked->plainText() : find<QLabel>(label)->text();
}

QWidget* Workbench::reach(const QString& name) const {
    std::vector<Fold*> closed;
    for (QWidget* above = find(name); above != nullptr; above = above->parentWidget())
        if (auto* fold = qobject_cast<Fold*>(above); fold != nullptr && !fold->isOpen())
            closed.insert(closed.begin(), fold);
    for (Fold* fold : closed)
        if (fold->isVisible()) QTest::mouseClick(fold->findChild<QToolButton*>(), Qt::LeftButton);
    if (!closed.empty()) QTest::qWait(1);
    return find(name);
}

void Workbench::settle() {
    QVERIFY(QTest::qWaitFor(
        [this] { return document.jobs().current() == nullptr && !document.live().status().times.empty(); }, 600'000));
    QTest::qWait(40);
    QVERIFY(QTest::qWaitFor(
        [this] {
            return std::ranges::all_of(window.findChildren<FigureView*>(),
                                       [](const FigureView* view) { return !view->isVisible() || view->isDrawn(); });
        },
        600'000));
}

void Workbench::replying(const QString& answer, const std::function<void()>& action) {
    QTimer timer;
    QObject::connect(&timer, &QTimer::timeout, &window, [&] {
        const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        for (QAbstractButton* button : box != nullptr ? box->buttons() : QList<QAbstractButton*>())
            if (button->text().remove('&').startsWith(answer)) QTest::mouseClick(button, Qt::LeftButton);
    });
    timer.start(20);
    action();
}

void Workbench::dropAll(const Files& files, const QString& answer) {
    QMimeData data;
    QList<QUrl> urls;
    for (const std::filesystem::path& file : files) urls.append(QUrl::fromLocalFile(QString::fromStdString(file)));
    data.setUrls(urls);
    const QPoint at = window.rect().center();
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    replying(answer, [&] { QApplication::sendEvent(&window, &release); });
}

void Workbench::click(const QString& name) const {
    QWidget* widget = reach(name);
    QVERIFY2(widget->isVisible() && widget->isEnabled(), qPrintable(name));
    QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
}

void Workbench::openPane(const QString& title) const {
    const QString step = titleOf(std::ranges::find(pageEntries(), title, &PageEntry::title)->step);
    click("step." + step);
    QTabBar* bar = find<QTabWidget>("pages." + step)->tabBar();
    for (int i = 0; i < bar->count(); ++i)
        if (bar->tabText(i) == title) QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(i).center());
    QTest::qWait(1);
    QCOMPARE(bar->tabText(bar->currentIndex()), title);
}

void Workbench::follow(const QString& answer, const QString& key) {
    auto* warnings = find(answer)->findChild<QLabel*>("warnings");
    const qsizetype place = warnings->text().indexOf("href=\"" + key + '"');
    QVERIFY2(warnings->isVisible() && place >= 0, qPrintable(warnings->text()));
    activate();
    warnings->setFocus();
    for (qsizetype link = 0; link <= warnings->text().left(place).count("href="); ++link)
        QTest::keyClick(warnings, Qt::Key_Tab);
    QTest::keyClick(warnings, Qt::Key_Return);
}

void Workbench::type(const QString& name, const QString& text) const {
    QWidget* widget = reach(name);
    QVERIFY2(widget->isVisible(), qPrintable(name));
    widget->setFocus();
    QTest::keyClick(widget, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(widget, text);
    QTest::keyClick(widget, Qt::Key_Return);
}

void Workbench::choose(const QString& name, const QString& item) const {
    auto* list = find<QComboBox>(name);
    const int index = std::max(list->findText(item), list->findData(item));
    QVERIFY2(reach(name)->isVisible() && index >= 0, qPrintable(item));
    QTest::keyClick(list, Qt::Key_F4);
    QTest::keyClick(list->view(), Qt::Key_Home);
    for (int i = 0; i < index; ++i) QTest::keyClick(list->view(), Qt::Key_Down);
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
    answering(path, [&] {
        QTest::mouseClick(view.isEmpty() ? find("exportFigure") : reach(view)->findChild<QToolButton*>("export"),
                          Qt::LeftButton);
    });
}

void Workbench::tick(const QString& list, const QString& item) const {
    QVERIFY2(reach(list)->isVisible(), qPrintable(list));
    auto* view = find<QListWidget>(list);
    view->setCurrentItem(view->findItems(item, Qt::MatchExactly).at(0));
    QTest::keyClick(view, Qt::Key_Space);
}

void Workbench::photograph(const QString& name) {
    QTest::qWait(qEnvironmentVariableIsEmpty("DROVER_PICTURES") ? 30 : 400);
    QWidget* top = &window;
    for (QDialog* dialog : window.findChildren<QDialog*>())
        if (dialog->isVisible()) top = dialog;
    if (!qEnvironmentVariableIsEmpty("DROVER_PICTURES"))
        top->grab().save(qEnvironmentVariable("DROVER_PICTURES") + '/' + name + ".png");
    QVERIFY2(top->width() <= 1366 && top->height() <= 768, qPrintable(name));
    const auto clipped = [top] {
        QStringList found;
        for (const QWidget* widget : top->findChildren<QWidget*>())
            if (widget->isVisible() && isClipped(*widget))
                found.append(widget->objectName() + ' ' + widget->property("text").toString());
        return found.join("; ");
    };
    // A text that has only just been set is laid out in a later turn of the event loop.
    QTRY_VERIFY2(clipped().isEmpty(), qPrintable(name + ": " + clipped()));
}

} // namespace drover::test
