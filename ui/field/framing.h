#pragma once

#include "ui/field/camera.h"
#include "ui/field/scene.h"

namespace drover {

/// The zoom that shows the herd and its dog if `follow`, and else all of the ground.
double zoomToFit(const Backdrop& backdrop, bool follow, QSizeF viewport);

/// Where a camera that follows should look: between the herd and its nearest dog, as far as that keeps the herd in
/// view.
Vec2 centreToFollow(const Snapshot& moment, Vec2 period, const Camera& camera);

/// At the edge of the view, towards something that is out of sight.
struct Pointer {
    QPointF tip;
    Vec2 way; ///< on the ground
    QString words;
    bool toDog = true;
};

/// To a few dogs that are out of sight, and to the herd if all of it is.
std::vector<Pointer> pointersOf(const Scene& scene, const Backdrop& backdrop, const Camera& camera);

} // namespace drover
