#pragma once

#include "core/base/range.h"
#include "tests/ui/workbench.h"

#include <QTest>

namespace drover::test {

/// With the mouse on the simulated field.
struct Hands : Workbench {
    FieldView* view = find<FieldView>("simulatedView");

    QPoint at(Vec2 point) const { return view->camera().toPixel(point).toPoint(); }
    void tap(Vec2 point) const { QTest::mouseClick(view, Qt::LeftButton, {}, at(point)); }
    void stroke(const Outline& points) const {
        QTest::mousePress(view, Qt::LeftButton, {}, at(points.front()));
        for (const Vec2 point : points) QTest::mouseMove(view, at(point));
        QTest::mouseRelease(view, Qt::LeftButton, {}, at(points.back()));
    }
    /// In the field of `pasture`: a pen, and a fence across. Each gets a gate by itself.
    void drawAFarm() const {
        click("tool.pen");
        stroke({{65, 28}, {85, 46}});
        click("tool.fence");
        tap({45, -2});
        QTest::mouseDClick(view, Qt::LeftButton, {}, at({45, 74}));
    }
    FieldSettings field() const { return document.study().scenario.read<FieldSettings>(); }
    GoalSettings goal() const { return document.study().scenario.read<GoalSettings>(); }
    Vec2 dog() const {
        return picture().scene.moment.dogs.empty() ? Vec2{missing, missing} : picture().scene.moment.dogs[0].position;
    }
};

} // namespace drover::test
