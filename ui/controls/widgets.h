#pragma once

#include <QLabel>
#include <QPushButton>

class QComboBox;
class QListWidget;
class QScrollArea;

namespace drover {

/// Always plain text, since any label may come to quote a user's names. Use it in place of QLabel's constructor.
QLabel* makeLabel(const QString& text = {});
/// The same, wrapped and selectable.
QLabel* makeText(const QString& objectName = {});
QLabel* makeHeading(const QString& text);
QPushButton* makeButton(const QString& text, const QString& toolTip, const QString& objectName);
/// Gives `action` its shortcut and its tooltip, and returns a flat button for it.
QWidget* makeToolButton(QAction* action, const QString& objectName, const QKeySequence& keys, const QString& help);
void makeBold(QWidget& widget);
QWidget* columnOf(std::initializer_list<QWidget*> widgets);
/// From the left, at their own widths.
QWidget* rowOf(std::initializer_list<QWidget*> widgets);
/// A list that is as narrow as it is given room, whatever its items.
QComboBox* makeList(const QString& objectName, const QString& help);
/// Typing in it offers the items that hold that text.
void makeSearchable(QComboBox& list);
/// `list` under a line that hides the items that lack what is typed there.
QWidget* withSearch(QListWidget* list);
/// Scrolls up and down only.
QScrollArea* makeScrolling(QWidget* content);

/// Makes Tab follow the order in which `root` lays out its controls, whenever they were created.
void orderTabsByLayout(QWidget& root);

/// Gives a control its name for tests, and `help` as its tooltip and its accessible name.
void describe(QWidget& control, const QString& objectName, const QString& help);

/// As QWidget::setEnabled, which would hand the focus, and the next keys, to whatever control comes next.
void enable(QWidget& control, bool enabled);

} // namespace drover
