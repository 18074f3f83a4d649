#include "ui/controls/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace drover {
namespace {

class VerticalScrollArea : public QScrollArea {
public:
    QSize minimumSizeHint() const override {
        return {widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width(), 100};
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest) updateGeometry();
        return QScrollArea::eventFilter(watched, event);
    }
};

void collectControls(const QLayout& layout, std::vector<QWidget*>& controls) {
    for (int i = 0; i < layout.count(); ++i) {
        QWidget* widget = layout.itemAt(i)->widget();
        const QLayout* inner = widget != nullptr ? widget->layout() : layout.itemAt(i)->layout();
        if (inner != nullptr)
            collectControls(*inner, controls);
        else if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0)
            controls.push_back(widget);
    }
}

} // namespace

QLabel* makeLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* makeText(const QString& objectName) {
    QLabel* label = makeLabel();
    label->setObjectName(objectName);
    label->setWordWrap(true);
    label->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(60); // a long unbroken name must not widen the window
    return label;
}

QLabel* makeHeading(const QString& text) {
    QLabel* label = makeText();
    label->setText(text);
    makeBold(*label);
    return label;
}

void makeBold(QWidget& widget) {
    QFont font = widget.font();
    font.setBold(true);
    widget.setFont(font);
}

QWidget* columnOf(std::initializer_list<QWidget*> widgets) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(4);
    for (QWidget* widget : widgets) column->addWidget(widget);
    return holder;
}

QWidget* rowOf(std::initializer_list<QWidget*> widgets) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    for (QWidget* widget : widgets) row->addWidget(widget);
    row->addStretch();
    return holder;
}

QComboBox* makeList(const QString& objectName, const QString& help) {
    auto* list = new QComboBox;
    describe(*list, objectName, help);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(6);
    return list;
}

void makeSearchable(QComboBox& list) {
    list.setEditable(true);
    list.setInsertPolicy(QComboBox::NoInsert);
    list.setMaxVisibleItems(20);
    list.completer()->setCompletionMode(QCompleter::PopupCompletion);
    list.completer()->setFilterMode(Qt::MatchContains);
    list.lineEdit()->setPlaceholderText(QObject::tr("Type to search"));
}

QWidget* withSearch(QListWidget* list) {
    auto* search = new QLineEdit;
    describe(*search, list->objectName() + ".search", QObject::tr("Show only the entries that hold this text"));
    search->setPlaceholderText(QObject::tr("Search"));
    QObject::connect(search, &QLineEdit::textChanged, list, [list](const QString& text) {
        for (int row = 0; row < list->count(); ++row)
            list->setRowHidden(row, !list->item(row)->text().contains(text, Qt::CaseInsensitive));
    });
    return columnOf({search, list});
}

QPushButton* makeButton(const QString& text, const QString& toolTip, const QString& objectName) {
    auto* button = new QPushButton(text);
    button->setToolTip(toolTip);
    button->setObjectName(objectName);
    return button;
}

QWidget* makeToolButton(QAction* action, const QString& objectName, const QKeySequence& keys, const QString& help) {
    action->setShortcut(keys);
    action->setToolTip(keys.isEmpty() ? help : QString("%1 (%2)").arg(help, keys.toString(QKeySequence::NativeText)));
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(objectName);
    button->setAutoRaise(true);
    return button;
}

QScrollArea* makeScrolling(QWidget* content) {
    auto* area = new VerticalScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void orderTabsByLayout(QWidget& root) {
    std::vector<QWidget*> controls;
    collectControls(*root.layout(), controls);
    for (std::size_t i = 1; i < controls.size(); ++i) QWidget::setTabOrder(controls[i - 1], controls[i]);
}

void describe(QWidget& control, const QString& objectName, const QString& help) {
    control.setObjectName(objectName);
    control.setAccessibleName(help);
    control.setToolTip(help);
}

void enable(QWidget& control, bool enabled) {
    if (!enabled && control.hasFocus()) control.parentWidget()->setFocus();
    control.setEnabled(enabled);
}

} // namespace drover
