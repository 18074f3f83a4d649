#pragma once

#include "analysis/recording/footage_link.h"
#include "analysis/video/player.h"
#include "ui/field/camera.h"

#include <QTransform>
#include <memory>

class QPainter;

namespace drover {

/// A frame of footage as the ground of a view.
struct FootageLayer {
    std::shared_ptr<const Still> still; ///< null if there is no footage
    QTransform toGround;                ///< from its pixels
    std::vector<Vec2> marks;            ///< pixels that the user has clicked

    Vec2 pixelOf(Vec2 ground) const;
};

QTransform transformOf(const FootageLink::Homography& h);

/// The picture, its marks, and the animals of a preview.
void drawFootage(QPainter& painter, const FootageLayer& layer, const Camera& camera);

} // namespace drover
