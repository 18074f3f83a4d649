#pragma once

#include "core/dogs/herd_sketch.h"

#include <array>

namespace drover {

// The plain numbers in the files of the look-ahead dog were found by a random search on five calibrated flocks of 60
// and 200 sheep, each run on another random farm. None was sharp: most may be half or twice as large.

struct LookAheadSettings {
    static constexpr std::string_view section = "dogs";

    double pace = 2.5;
    double room = 0.8;
    double foresight = 2.3;
    double lineUp = 1.1;
    double berth = 2.5;
    double straighten = 4.3;
    double calm = 0.25;
    double huddle = 1.2;
    double station = 4.5;
    double leash = 0.5;
    double focus = 0.65;
    double agility = 1;
    double patience = 7;
    int tries = 48;

    static void describe(Schema<LookAheadSettings>& s);
};

inline constexpr std::size_t stepsInAPlan = 10;

/// One dog's velocity in each planning step of a plan.
using VelocityPlan = std::array<Vec2, stepsInAPlan>;

/// What the dogs know when they decide.
struct Outlook {
    const DogView& view;
    const LookAheadSettings& settings;
    GroundMap& map;
    const HerdSketch& herd; ///< never empty
    Response response;
    std::vector<double> weights; ///< how much each clump counts; they add up to 1
    double planningStep = 1;     ///< how long each velocity of a plan lasts
    double topSpeed = 1;
    double topAcceleration = infinity;
    double walk = 1;       ///< the speed of a calmly driven herd
    double room = 1;       ///< that a dog keeps from every clump
    double urgency = 1;    ///< the worth of a length of the way, which is more for a slow herd
    double impatience = 1; ///< multiplies the wish to be behind the herd, once that has long made no headway
};

} // namespace drover
