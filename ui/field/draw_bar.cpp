#include "ui/field/draw_bar.h"

#include "ui/controls/widgets.h"
#include "ui/field/sprites.h"
#include "ui/figures/colours.h"
#include "ui/figures/icons.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>
#include <array>

namespace drover {

namespace {

struct ToolText {
    const char* name;
    const char* label;
    const char* hint;
};

/// In the order of Tool.
constexpr std::array<ToolText, 14> toolTexts{{
    {"look", "&Look", "Drag to pan, or steer a manual dog"},
    {"move", "&Move", "Drag a thing or one of its corners. Delete removes the last one touched"},
    {"erase", "&Erase", "Click a thing to delete it"},
    {"roundArena", "Ro&und arena", "Drag from its centre to its wall"},
    {"arena", "Are&na", "Click each corner of its wall; double-click or Enter ends it"},
    {"rock", "&Round obstacle", "Drag from its centre"},
    {"polygon", "P&olygon obstacle", "Click each corner; double-click or Enter ends it"},
    {"fence", "&Fence", "Click each post; double-click or Enter ends it"},
    {"gate", "&Gate", "Click a fence or a pen, or drag along it for the width"},
    {"pen", "&Pen", "Drag a rectangle. It gets a gate and becomes the goal"},
    {"goal", "Go&al", "Click for a point, or drag for a direction"},
    {"path", "Pa&th", "Draw the way that the herd should go"},
    {"sheep", "&Sheep", "Click to place a sheep"},
    {"dog", "&Dog", "Click to place a dog"},
}};

/// On a grid of 16.
void drawToolIcon(QPainter& painter, Tool tool, const QColor& colour) {
    const auto line = [&](std::initializer_list<QPointF> points) { painter.drawPolyline(QPolygonF(points)); };
    painter.setBrush(withAlpha(colour, 90));
    switch (tool) {
    case Tool::look: painter.drawPolygon(QPolygonF({{4, 2}, {12, 9}, {8, 9.5}, {4.5, 13}})); break;
    case Tool::move:
        painter.translate(8, 8);
        for (int arm = 0; arm < 4; ++arm, painter.rotate(90)) line({{0, 0}, {6.5, 0}, {4.5, 2}, {6.5, 0}, {4.5, -2}});
        break;
    case Tool::erase: line({{4, 4}, {12, 12}, {8, 8}, {12, 4}, {4, 12}}); break;
    case Tool::roundArena:
    case Tool::arena:
        painter.setBrush(Qt::NoBrush);
        tool == Tool::arena ? painter.drawRect(QRectF(1.5, 2.5, 13, 11)) : painter.drawEllipse(QPointF(8, 8), 6.5, 6.5);
        for (const QPointF animal : {QPointF(6, 6.5), {10, 7.5}, {7.5, 10.5}}) painter.drawEllipse(animal, 0.5, 0.5);
        break;
    case Tool::rock: painter.drawEllipse(QPointF(8, 8), 5, 5); break;
    case Tool::polygon: painter.drawPolygon(QPolygonF({{2, 7}, {7, 2}, {14, 5}, {12, 13}, {4, 13}})); break;
    case Tool::fence:
        line({{1, 6}, {15, 6}});
        line({{1, 10}, {15, 10}});
        for (const double x : {3.0, 8.0, 13.0}) line({{x, 3}, {x, 13}});
        break;
    case Tool::gate:
        line({{1, 11}, {4, 11}, {10, 4}});
        line({{12, 11}, {15, 11}});
        break;
    case Tool::pen: line({{6, 13}, {2, 13}, {2, 3}, {14, 3}, {14, 13}, {10, 13}}); break;
    case Tool::goal: painter.drawPolygon(QPolygonF({{5, 14}, {5, 2}, {13, 5}, {5, 8}})); break;
    case Tool::path: {
        QPainterPath curve({1.5, 11});
        curve.cubicTo(6, -6, 10, 22, 14.5, 5);
        painter.strokePath(curve, painter.pen());
        break;
    }
    case Tool::sheep:
    case Tool::dog:
        painter.translate(8, 8);
        painter.rotate(-35);
        tool == Tool::sheep ? drawSheep(painter, 16, Qt::white) : drawDog(painter, 16);
        break;
    }
}

} // namespace

DrawBar::DrawBar(QWidget* parent) : QWidget(parent), group_(new QActionGroup(this)) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 2, 0);
    row->setSpacing(1);
    row->addWidget(makeLabel(tr("Draw ")));
    for (const ToolText& text : toolTexts) {
        QAction* action = group_->addAction(tr(text.label));
        action->setCheckable(true);
        const QString help = tr("%1: %2").arg(action->text().remove('&'), tr(text.hint));
        auto* button = qobject_cast<QToolButton*>(makeToolButton(action, QString("tool.") + text.name, {}, help));
        // The tools that make a farm carry their names.
        if (const auto tool = static_cast<Tool>(tools().size() - 1); tool >= Tool::fence && tool <= Tool::pen)
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        row->addWidget(button);
    }
    row->addStretch();
    tools().front()->setChecked(true);
    connect(group_, &QActionGroup::triggered, this, &DrawBar::toolChanged);
    drawIcons();
}

QList<QAction*> DrawBar::tools() const {
    return group_->actions();
}

Tool DrawBar::tool() const {
    return static_cast<Tool>(tools().indexOf(group_->checkedAction()));
}

void DrawBar::setTool(Tool tool) {
    group_->actions().at(static_cast<int>(tool))->trigger();
}

QString DrawBar::hint() const {
    return tool() == Tool::look ? QString() : group_->checkedAction()->toolTip();
}

void DrawBar::drawIcons() {
    const QColor colour = palette().color(QPalette::ButtonText);
    for (int i = 0; i < tools().size(); ++i)
        tools()[i]->setIcon(
            drawnIcon(colour, [&](QPainter& painter) { drawToolIcon(painter, static_cast<Tool>(i), colour); }));
}

void DrawBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) drawIcons();
}

} // namespace drover
