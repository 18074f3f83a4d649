#pragma once

#include "core/base/random.h"
#include "core/base/schema.h"
#include "core/world/herd_state.h"

namespace drover {

/// How sheep differ from each other, and how long their fear lasts. By default they are alike and forget at once.
struct Temperament {
    static constexpr std::string_view section = "herd";

    double fearMemory = 0;
    double massSpread = 0;
    double boldnessSpread = 0;
    double leaders = 0;

    /// Draws the character of an animal that has just been placed, in the slot of its id.
    void giveCharacter(HerdState& herd, std::size_t slot, Random& random) const;
    static void describe(Schema<Temperament>& s);
};

inline constexpr double leaderSociability = 0.3;

/// How much an animal heeds its neighbours: a leader goes more its own way.
inline double sociability(const HerdState& herd, std::size_t slot) {
    return herd.isLeader(slot) ? leaderSociability : 1;
}
/// How much its neighbours heed it.
inline double influence(const HerdState& herd, std::size_t slot) {
    return herd.isLeader(slot) ? 4 : 1;
}

} // namespace drover
