#pragma once

#include "analysis/recording/footage_link.h"
#include "analysis/video/player.h"
#include "analysis/video/tracking.h"
#include "ui/field/camera.h"

#include <QTransform>
#include <memory>

class QPainter;

namespace drover {

/// A frame of footage as the ground of a view.
struct FootageLayer {
    std::shared_ptr<const Still> still; ///< null if there is no footage
    QTransform toGround;                ///< from its pixels
    // These are in its pixels.
    std::vector<Vec2> marks;      ///< that the user has clicked
    std::vector<Body> bodies;     ///< of a preview, or of a frame that is tracked so far
    bool bodiesAreMarked = false; ///< by the user, to teach from
    std::vector<std::vector<Vec2>> trails;

    /// The bodies of its frame, and the way that each came.
    void showTracked(const Tracking& soFar);

    Vec2 pixelOf(Vec2 ground) const;
};

QTransform transformOf(const FootageLink::Homography& h);

/// The picture, its marks, its bodies and their trails.
void drawFootage(QPainter& painter, const FootageLayer& layer, const Camera& camera);

} // namespace drover
