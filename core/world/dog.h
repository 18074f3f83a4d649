#pragma once

#include "core/base/schema.h"
#include "core/base/vec2.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace drover {

struct Dog {
    Vec2 position;
    Vec2 heading{0, 1};
    Vec2 velocity; ///< the last step over its duration; a strategy writes the step that it wants here
    Vec2 target;   ///< the steering point that it is making for
};

/// What a dog's body allows, under any strategy. Where there is no limit, it does at once what the strategy wants.
struct DogLimits {
    static constexpr std::string_view section = "dogs";

    std::optional<double> topSpeed;
    std::optional<double> topAcceleration;
    std::optional<double> topTurn;

    /// The velocity nearest to `wanted` that can follow `last` after `dt`.
    Vec2 allowed(Vec2 last, Vec2 wanted, double dt) const;

    static void describe(Schema<DogLimits>& s);
};

/// The border collie of Jadhav et al. 2024 stays within these, in metres and seconds, for 99 % of the time.
inline constexpr DogLimits sheepdogLimits{6, 6, 360};

/// What a player asks of the dog.
struct Handling {
    Vec2 way;                   ///< from the keys; zero to stand
    std::optional<Vec2> target; ///< from the mouse, which comes first
    bool running = false;

    bool operator==(const Handling&) const = default;
};

/// Where a recorded dog was, with time counted from the start of the simulation.
struct DogPath {
    std::vector<double> times; ///< rising, and never empty
    std::vector<Vec2> positions;

    /// Linear across gaps; the dog waits at either end.
    Vec2 at(double time) const;
};

} // namespace drover
