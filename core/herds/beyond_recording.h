#pragma once

#include "core/network/network_settings.h"
#include "core/world/view.h"

namespace drover {

// What a learned herd is assumed to do where its recording shows nothing.

/// A herd that may have more animals than the recorded one. It is as dense, and so wider.
class LargerHerd {
public:
    /// Both must outlive this.
    LargerHerd(const View& view, const NetworkHerdSettings& seen);

    /// The tilt that draws back an animal which is further out than the recorded ones would be.
    Vec2 pullAt(Vec2 point) const;
    /// Where an animal takes a dog to be: as if the herd were shrunk to the recorded size, about the dog's nearest.
    Vec2 toDog(Vec2 point, std::size_t dog) const;

private:
    const View& view_;
    const NetworkHerdSettings& seen_;
    double wider_;
    std::vector<Vec2> nearestToDogs_; ///< the positions of those animals
};

/// Where an animal takes a neighbour to be: at `offset`, or as far off towards the gate if a fence is between them.
Vec2 byTheGate(const Field& field, Vec2 at, Vec2 offset);

/// `step`, turned towards a gate or along the fence that it would run into.
Vec2 alongFences(const Field& field, Vec2 at, Vec2 step, double spacing, double usualStep);

} // namespace drover
