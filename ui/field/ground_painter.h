#pragma once

#include "ui/field/camera.h"
#include "ui/field/field_items.h"
#include "ui/field/scene.h"

#include <QPainter>

namespace drover {

struct GroundColours {
    QColor grass;
    QColor beyond; ///< outside the field
    QColor grid;
    QColor fence;
    QColor rock;
    QColor goal;
    QColor text;
    QColor plate; ///< behind text
};

GroundColours groundColours(bool dark, Habitat habitat);

void drawRaster(QPainter& painter, const Raster& raster, const Camera& camera, double opacity = 1);

/// Its picture, or else the grass with a grid that shows the camera's motion.
void drawGround(QPainter& painter, const Backdrop& backdrop, const Camera& camera, const GroundColours& colours);

/// What stands on it: the walls, obstacles, fences, pens and the goal.
void drawFurniture(QPainter& painter, const Backdrop& backdrop, const Camera& camera, const GroundColours& colours);

/// What the user is drawing, or can move.
void drawSketch(QPainter& painter, std::span<const Shape> shapes, const Camera& camera, const GroundColours& colours);

} // namespace drover
