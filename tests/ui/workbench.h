#pragma once

#include "ui/field/field_view.h"
#include "ui/window/main_window.h"

#include <QTest>

namespace drover::test {

/// The real window at 1366 × 768, and a user's hands.
class Workbench {
public:
    Workbench();

    Document document;
    MainWindow window;

    template <class Widget = QWidget>
    Widget* find(const QString& name) const {
        auto* widget = window.findChild<Widget*>(name);
        if (widget == nullptr) qFatal("The window has no %s.", qPrintable(name));
        return widget;
    }
    /// Clicks open the folds that hide it.
    QWidget* reach(const QString& name) const;
    QString text(const QString& label) const;
    const Picture& picture(const QString& view = "simulatedView") const { return find<FieldView>(view)->picture(); }

    /// Waits for the background work, and for the field to have something to show.
    void settle();
    /// If it is asked what becomes of the recordings that it has, it presses the button that begins with `answer`.
    void drop(const std::filesystem::path& file, const QString& answer = "Replace") { dropAll({file}, answer); }
    void dropAll(const Files& files, const QString& answer = "Replace");
    /// Does `action`, and presses that button of any question that it raises.
    void replying(const QString& answer, const std::function<void()>& action);
    void click(const QString& name) const;
    /// Goes to a link in an answer's warnings with the Tab key, and presses Enter.
    void follow(const QString& answer, const QString& key);
    void openPane(const QString& title) const;
    /// Replaces the text of a spin box or a line, and presses Enter.
    void type(const QString& name, const QString& text) const;
    /// Picks an item of a list with the keyboard.
    void choose(const QString& name, const QString& item) const;
    /// With no window manager, nothing else hands the focus back after a list or a dialog has closed.
    void activate();
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Does `action`, and types `path` into the file dialog that it opens.
    void answering(const std::filesystem::path& path, const std::function<void()>& action);
    /// Presses a view's export button, or else the page's, does `choices` in the dialog, and saves to `path`.
    void
    exportFigure(const QString& view, const std::filesystem::path& path, const std::function<void()>& choices = [] {});
    void tick(const QString& list, const QString& item) const;
    /// Checks that no text of the window or its dialog is cut off, and saves a picture if DROVER_PICTURES names a
    /// folder.
    void photograph(const QString& name);
};

} // namespace drover::test
