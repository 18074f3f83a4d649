#pragma once

#include "core/base/vec2.h"

#include <array>
#include <cstdint>

namespace drover {

/// Keeps the streams of one animal in one step apart. The values are part of every seeded result.
enum class Purpose : std::uint8_t { placement, model, wander, dog, character, replicate, analysis, contact, sight };

/// Counter-based random numbers (Philox 4×32): a function of seed, step, animal and purpose alone,
/// so neither the thread count nor the order of the animals changes a run.
class Random {
public:
    Random(std::uint64_t seed, std::uint64_t step, std::uint32_t animal, Purpose purpose);

    std::uint32_t bits() {
        if (used_ == block_.size()) refill();
        return block_[used_++];
    }
    /// In (0, 1).
    double uniform() { return (bits() + 0.5) / 4294967296.0; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    bool chance(double probability) { return uniform() < probability; }
    /// From 0 to count − 1.
    std::size_t below(std::size_t count) { return (std::uint64_t{bits()} * count) >> 32U; }
    Vec2 unitVector() { return direction(twoPi * uniform()); }
    /// Two independent standard normal values (Box–Muller).
    Vec2 normalPair() {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * unitVector();
    }
    double normal() { return normalPair().x; }

private:
    void refill();

    std::array<std::uint32_t, 2> key_;
    std::array<std::uint32_t, 4> counter_;
    std::array<std::uint32_t, 4> block_{};
    std::size_t used_ = 4;
};

/// The seed of the `index`th of several runs that share `seed`.
inline std::uint64_t derivedSeed(std::uint64_t seed, std::uint64_t index) {
    return Random(seed, index, 0, Purpose::replicate).bits();
}

/// The exact step of a unit Ornstein–Uhlenbeck process, so its statistics do not depend on the time step.
class OrnsteinUhlenbeck {
public:
    OrnsteinUhlenbeck(double timeStep, double correlationTime)
        : memory_(std::exp(-timeStep / correlationTime)), kick_(std::sqrt(1 - memory_ * memory_)) {}

    double next(double value, double normal) const { return memory_ * value + kick_ * normal; }
    double memory() const { return memory_; }
    double kick() const { return kick_; }

private:
    double memory_;
    double kick_;
};

} // namespace drover
