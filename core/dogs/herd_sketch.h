#pragma once

#include "core/dogs/ground_map.h"

#include <array>

namespace drover {

/// How the animals of a herd answer a dog, and each other. It is rough, and serves a dog that plans ahead.
struct Response {
    double reach = 1;      ///< fear falls by 1/e over this distance from a dog
    double turnRate = 0;   ///< at which a heading follows the sum of its neighbours' headings and these three pulls
    double away = 0;       ///< the pull from a dog
    double along = 0;      ///< the pull along the course of a dog that comes at it
    double together = 0;   ///< the pull towards the middle of the flock
    double speed = 0;      ///< beside a dog that stands
    double paceShare = 0;  ///< of a dog's own speed, which is added to that
    double chaseShare = 0; ///< and of the speed at which a dog comes at it
    double copy = 0;       ///< the share of its speed that it takes from its neighbours
    double speedTime = 0;
};

/// About a dozen animals that stand together, taken as one.
struct Clump {
    Vec2 centre;
    Vec2 heading;
    double speed = 0;
    double radius = 0;
    double count = 1;
    double loneliness = 0; ///< from 0 in a group that is company enough, to 1 for one animal
    double gap = 0;        ///< to the nearest dog from its edge, in the last step
    GroundMap::Place place;
};

/// A herd as a few clumps, which is enough to foresee that a wing will be left behind or miss a gate.
struct HerdSketch {
    static constexpr std::size_t mostClumps = 16;
    using Clumps = std::vector<Clump>;

    Clumps clumps;                               ///< the first is the hindmost animal
    std::vector<std::vector<std::uint32_t>> ids; ///< of each clump's animals
    std::vector<std::size_t> groupOf;            ///< the first of the clumps that each is joined with
    std::size_t flock = 0;                       ///< the largest of those groups
    std::vector<std::vector<std::pair<std::size_t, double>>> neighbours; ///< with weights that add up to 1
    std::vector<bool> seesFlock; ///< no fence is between it and the middle of the flock

    /// Of the animals that the dogs know of and still have to move; it has no clumps if there are none.
    static HerdSketch of(const DogView& view, GroundMap& map);

    /// The middle of the flock, when its clumps have come to be `now`.
    Vec2 middleOf(const Clumps& now, const Field& field) const;
    /// Takes `now`, which began as the clumps, one step of `dt` on.
    void advance(Clumps& now, const Response& response, std::span<const Dog> dogs, const Field& field, GroundMap& map,
                 double dt) const;
};

} // namespace drover
