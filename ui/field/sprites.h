#pragma once

#include "ui/field/scene.h"

#include <QImage>
#include <vector>

class QPainter;

namespace drover {

/// A sheep from above, `length` long, at the painter's origin and facing along its x axis.
void drawSheep(QPainter& painter, double length, const QColor& fleece, bool withHead = true);
void drawDog(QPainter& painter, double length);
void drawShark(QPainter& painter, double length);
void drawPerson(QPainter& painter, double length);

/// Animals drawn once for each heading and colour, as copying a picture is many times faster than drawing a shape.
class SheepSprites {
public:
    /// Forgets the pictures if the size or the species has changed.
    void setSize(double length, double devicePixelRatio, Habitat habitat);
    /// `bearing` is in radians, or NaN if unknown. `shade` is a place on the colour scale, or NaN for plain wool.
    void draw(QPainter& painter, QPointF centre, double bearing, double shade);

private:
    static constexpr int bearings = 48;
    static constexpr int shades = 24;

    QImage render(int bearing, int shade) const;

    double length_ = 0;
    double ratio_ = 1;
    Habitat habitat_ = Habitat::pasture;
    std::vector<QImage> pictures_;
};

} // namespace drover
