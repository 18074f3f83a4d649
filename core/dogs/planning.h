#pragma once

#include "core/dogs/herd_sketch.h"

#include <array>

namespace drover {

struct LookAheadSettings {
    static constexpr std::string_view section = "dogs";

    double pace = 2;
    double room = 0.8;
    double foresight = 2.3;
    double lineUp = 1.7;
    double berth = 2.3;
    double straighten = 4.3;
    double calm = 0.25;
    double station = 4.5;
    double leash = 0.5;
    double focus = 0.65;
    double agility = 1.5;
    double patience = 7;
    int tries = 24;

    static void describe(Schema<LookAheadSettings>& s);
};

inline constexpr std::size_t beatsInAPlan = 12;

/// One dog's velocity in each beat of a plan.
using Course = std::array<Vec2, beatsInAPlan>;

/// What the dogs know when they decide.
struct Outlook {
    const View& view;
    const LookAheadSettings& settings;
    GroundMap& map;
    std::vector<SketchedGroup> herd; ///< never empty; the dogs work on the first
    double beat = 1;                 ///< its duration
    double topSpeed = 1;
    std::span<const double> urgency; ///< of each dog: 1, and more the longer it has not seen the herd
};

/// Tries changes to the dogs' courses on the sketch of the herd, and keeps each that makes for a better outcome.
void improveCourses(const Outlook& outlook, std::vector<Course>& courses);

} // namespace drover
