#pragma once

#include "core/network/memory.h"
#include "core/network/mixture.h"
#include "core/network/perceptron.h"
#include "core/world/field.h"

#include <optional>

namespace drover {

// What a network is told, in training and in a simulation alike. Saved weights depend on every input and on their
// order, so any change here needs a new format.

/// The recording's own scales, by which every input is divided. Lengths are in its unit.
struct Scales {
    double step = 1;         ///< the mean length of one
    double change = 1;       ///< the mean length of a change of step
    double spacing = 1;      ///< the median distance to the nearest neighbour; for a dog, to the herd's centre
    double turn = 0;         ///< the mean turn of a body's axis in one interval, in radians; 0 without axes
    Range dogDistance{0, 0}; ///< from an animal; 0 to 0 without a dog
    bool hasWalls = false;

    bool hasDog() const { return dogDistance.high > 0; }
    /// A wall is sensed within this.
    double wallReach() const { return 16 * step + 2 * spacing; }
};

/// An animal heeds this many of the nearest one by one, and this many as its company, by their means.
inline constexpr std::size_t mostNeighbours = 8;
inline constexpr std::size_t mostCompanions = 24;

/// Unit normal values that last: two of the animal's own, and two of its trial's.
using LastingTraits = std::array<float, 4>;

struct Companion {
    const Memory* memory = nullptr;
    Vec2 offset;
    Vec2 axis;                 ///< zero if it is not known
    std::optional<Vec2> drawn; ///< its change of step, if it has decided before the animal does
};

struct SensedDog {
    Vec2 offset;
    Vec2 step;
};

/// What an animal knows when it decides.
struct AnimalInput {
    Memory memory;
    Vec2 axis; ///< a unit vector, or zero
    LastingTraits traits{};
    std::vector<Companion> company; ///< nearest first
    std::optional<SensedDog> dog;   ///< the nearest
    std::array<Wall, 2> walls;
    std::optional<Vec2> place; ///< in the arena, from −1 to 1 along each axis

    /// To the mean of its company and itself.
    Vec2 toCentre() const;
};

/// What a dog knows when it decides.
struct DogInput {
    Memory memory;
    Vec2 toCentre; ///< of the herd
    Vec2 toNearest;
    Vec2 herdStep;
    Vec2 toGoal; ///< from the herd, and as long as the whole way
};

/// An animal's own axes and its present scale, in which the network works.
struct OwnFrame {
    Vec2 ahead;
    Vec2 aside; ///< to its left, or to its right in a mirror image
    double size = 1;
    double turn = 1;
    Vec2 stop; ///< as Mixture takes it

    Vec2 along(Vec2 vector) const { return {dot(vector, ahead), dot(vector, aside)}; }
    Move inward(const Move& move) const { return {along(move.change) / size, cross(ahead, aside) * move.turn / turn}; }
    Move outward(const Move& move) const {
        return {size * (move.change.x * ahead + move.change.y * aside), cross(ahead, aside) * turn * move.turn};
    }
};

/// Appends one animal's inputs, which start with its traits.
OwnFrame perceive(const AnimalInput& seen, const Scales& scales, bool mirrored, Percepts& percepts);
OwnFrame perceive(const DogInput& seen, const Scales& scales, bool mirrored, Percepts& percepts);

NetworkShape herdNetworkShape(const Scales& scales, std::size_t width);
NetworkShape dogNetworkShape(std::size_t width);

/// None on a field without an arena.
std::optional<Vec2> placeIn(const Field& field, Vec2 point);

} // namespace drover
