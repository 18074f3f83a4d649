#pragma once

#include "core/dogs/posts.h"

namespace drover {

/// A change to one dog's course in some of the planning steps: either it veers, or it works on two clumps in turn.
struct Proposal {
    std::size_t dog = 0;
    std::size_t begin = 0;
    std::size_t end = 0;
    double speed = 0;
    std::optional<Vec2> bearing;         ///< of a veer
    std::array<std::size_t, 2> clumps{}; ///< which may be one
    std::array<Vec2, 2> posts;           ///< from their centres
    double room = 0;                     ///< that it keeps from every clump
    double outrun = 0;                   ///< the room that it keeps besides while it is far round from its post

    static Proposal drawn(const Outlook& outlook, const Posts& posts, std::span<const VelocityPlan> courses,
                          Random& random);

    /// For the next planning step, when the dog has come to `at` and the herd is as `now`.
    Vec2 nextVelocity(const Outlook& outlook, const Posts& ways, Vec2 at, const HerdSketch::Clumps& now);
};

/// Has all dogs go slower or faster for some planning steps. A herd keeps pace with the fastest, so one alone gains
/// nothing by slowing down.
void changePace(std::span<VelocityPlan> courses, double topSpeed, Random& random);

} // namespace drover
