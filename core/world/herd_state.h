#pragma once

#include "core/base/hash.h"
#include "core/base/vec2.h"

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

namespace drover {

/// Every per-animal value of a simulation, a model's own included, as single-precision columns in the
/// slot order of the neighbour search. Slots change at every step; ids never do.
class HerdState {
public:
    /// The y of a pair follows its x.
    enum Column : std::uint8_t {
        x,
        y,
        headingX,
        headingY,
        velocityX,
        velocityY,
        fearLevel,
        escapeX,
        escapeY,
        wanderValue,
        agilityFactor,
        boldnessFactor,
        leaderFlag,
        firstOwn
    };
    /// The columns that move with their animal. The others must be alike for all, or not in use. A model's own always
    /// move.
    using Carried = std::bitset<firstOwn>;
    /// A model whose animals have an axis leaves this many of its own columns, the first, for that.
    static constexpr std::size_t axisColumns = 2;
    /// A vector of this many values may be read from any slot.
    static constexpr std::size_t widestVector = 16;

    HerdState() = default;
    HerdState(std::size_t count, std::size_t ownColumns);

    std::size_t size() const { return size_; }
    std::span<const std::uint32_t> ids() const { return std::span(ids_).first(size_); }
    std::uint32_t id(std::size_t slot) const { return ids_[slot]; }
    const float* column(std::size_t index) const { return &cells_[index * stride_]; }
    float* column(std::size_t index) { return &cells_[index * stride_]; }

    /// Relative to the simulation's origin.
    Vec2 position(std::size_t slot) const { return pair(x, slot); }
    /// The unit vector that the animal means to move along.
    Vec2 heading(std::size_t slot) const { return pair(headingX, slot); }
    /// The last step over its duration. A model writes the step that it wants here.
    Vec2 velocity(std::size_t slot) const { return pair(velocityX, slot); }
    /// From the tail to the head, if the model has HerdTraits::hasAxis. It is the heading as the density law turns it.
    Vec2 axis(std::size_t slot) const { return pair(firstOwn, slot); }
    /// From 0 (calm) to 1.
    double fear(std::size_t slot) const { return column(fearLevel)[slot]; }
    /// The way that it last fled, which it keeps while fear lingers.
    Vec2 escape(std::size_t slot) const { return pair(escapeX, slot); }
    /// Multiplies its speed; under 1 for a heavy animal.
    double agility(std::size_t slot) const { return column(agilityFactor)[slot]; }
    /// Divides the distance at which it fears a dog.
    double boldness(std::size_t slot) const { return column(boldnessFactor)[slot]; }
    bool isLeader(std::size_t slot) const { return column(leaderFlag)[slot] != 0; }
    double own(std::size_t index, std::size_t slot) const { return column(firstOwn + index)[slot]; }

    void setPosition(std::size_t slot, Vec2 value) { setPair(x, slot, value); }
    void setHeading(std::size_t slot, Vec2 value) { setPair(headingX, slot, value); }
    void setVelocity(std::size_t slot, Vec2 value) { setPair(velocityX, slot, value); }
    void setAxis(std::size_t slot, Vec2 value) { setPair(firstOwn, slot, value); }
    void setFear(std::size_t slot, double value) { setCell(fearLevel, slot, value); }
    void setEscape(std::size_t slot, Vec2 value) { setPair(escapeX, slot, value); }
    void setCharacter(std::size_t slot, double agility, double boldness, bool leads) {
        setCell(agilityFactor, slot, agility);
        setCell(boldnessFactor, slot, boldness);
        setCell(leaderFlag, slot, leads ? 1 : 0);
    }
    /// The law's unit Ornstein–Uhlenbeck value (ξ).
    void setWander(std::size_t slot, double value) { setCell(wanderValue, slot, value); }
    void setOwn(std::size_t index, std::size_t slot, double value) { setCell(firstOwn + index, slot, value); }
    void setMotion(std::size_t slot, Vec2 unitHeading, double speed) {
        setHeading(slot, unitHeading);
        setVelocity(slot, speed * unitHeading);
    }

    /// Takes the slots from `begin` to `end` of `source`, which is of the same size.
    void copyFrom(const HerdState& source, std::size_t begin, std::size_t end, Carried carried);
    /// Becomes `source`, which is of the same size, with the animal of its slot `order[i]` in slot i.
    void assignInOrder(const HerdState& source, std::span<const std::uint32_t> order, Carried carried);
    /// In the order of the ids.
    void addTo(Hash& hash) const;

private:
    std::size_t columns() const { return cells_.size() / stride_; }
    Vec2 pair(std::size_t index, std::size_t slot) const { return {column(index)[slot], column(index + 1)[slot]}; }
    void setCell(std::size_t index, std::size_t slot, double value) { column(index)[slot] = static_cast<float>(value); }
    void setPair(std::size_t index, std::size_t slot, Vec2 value) {
        setCell(index, slot, value.x);
        setCell(index + 1, slot, value.y);
    }

    std::size_t size_ = 0;
    std::size_t stride_ = widestVector;
    std::vector<std::uint32_t> ids_;
    std::vector<float> cells_; ///< column after column
};

} // namespace drover
