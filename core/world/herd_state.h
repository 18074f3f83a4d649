#pragma once

#include "core/base/hash.h"
#include "core/base/vec2.h"

#include <cstdint>
#include <span>
#include <vector>

namespace drover {

/// Every per-animal value of a simulation, a model's own included, as single-precision columns in the
/// slot order of the neighbour search. Slots change at every step; ids never do.
class HerdState {
public:
    HerdState() = default;
    HerdState(std::size_t count, std::size_t ownColumns);

    std::size_t size() const { return ids_.size(); }
    std::span<const std::uint32_t> ids() const { return ids_; }
    std::uint32_t id(std::size_t slot) const { return ids_[slot]; }

    /// Relative to the simulation's origin.
    Vec2 position(std::size_t slot) const { return pair(x, slot); }
    /// The unit vector that the animal means to move along.
    Vec2 heading(std::size_t slot) const { return pair(headingX, slot); }
    /// The last step over its duration. A model writes the step that it wants here.
    Vec2 velocity(std::size_t slot) const { return pair(velocityX, slot); }
    /// From 0 (calm) to 1.
    double fear(std::size_t slot) const { return cell(fearLevel, slot); }
    /// The law's unit Ornstein–Uhlenbeck value (ξ).
    double wander(std::size_t slot) const { return cell(wanderValue, slot); }
    /// The way that it last fled, which it keeps while fear lingers.
    Vec2 escape(std::size_t slot) const { return pair(escapeX, slot); }
    /// Multiplies its speed; under 1 for a heavy animal.
    double agility(std::size_t slot) const { return cell(agilityFactor, slot); }
    /// Divides the distance at which it fears a dog.
    double boldness(std::size_t slot) const { return cell(boldnessFactor, slot); }
    bool isLeader(std::size_t slot) const { return cell(leaderFlag, slot) != 0; }
    double own(std::size_t column, std::size_t slot) const { return cell(firstOwn + column, slot); }

    void setPosition(std::size_t slot, Vec2 value) { setPair(x, slot, value); }
    void setHeading(std::size_t slot, Vec2 value) { setPair(headingX, slot, value); }
    void setVelocity(std::size_t slot, Vec2 value) { setPair(velocityX, slot, value); }
    void setFear(std::size_t slot, double value) { setCell(fearLevel, slot, value); }
    void setEscape(std::size_t slot, Vec2 value) { setPair(escapeX, slot, value); }
    void setCharacter(std::size_t slot, double agility, double boldness, bool leads) {
        setCell(agilityFactor, slot, agility);
        setCell(boldnessFactor, slot, boldness);
        setCell(leaderFlag, slot, leads ? 1 : 0);
    }
    void setWander(std::size_t slot, double value) { setCell(wanderValue, slot, value); }
    void setOwn(std::size_t column, std::size_t slot, double value) { setCell(firstOwn + column, slot, value); }
    void setMotion(std::size_t slot, Vec2 unitHeading, double speed) {
        setHeading(slot, unitHeading);
        setVelocity(slot, speed * unitHeading);
    }

    /// Becomes `source`, with the animal of its slot `order[i]` in slot i.
    void assignInOrder(const HerdState& source, std::span<const std::uint32_t> order);
    /// In the order of the ids, so the hash does not depend on the slots.
    void addTo(Hash& hash) const;

private:
    enum Column : std::uint8_t {
        x,
        y,
        headingX,
        headingY,
        velocityX,
        velocityY,
        fearLevel,
        wanderValue,
        escapeX,
        escapeY,
        agilityFactor,
        boldnessFactor,
        leaderFlag,
        firstOwn
    };

    double cell(std::size_t column, std::size_t slot) const { return cells_[column * size() + slot]; }
    Vec2 pair(std::size_t column, std::size_t slot) const { return {cell(column, slot), cell(column + 1, slot)}; }
    void setCell(std::size_t column, std::size_t slot, double value) {
        cells_[column * size() + slot] = static_cast<float>(value);
    }
    void setPair(std::size_t column, std::size_t slot, Vec2 value) {
        setCell(column, slot, value.x);
        setCell(column + 1, slot, value.y);
    }

    std::vector<std::uint32_t> ids_;
    std::vector<float> cells_; ///< column after column
};

} // namespace drover
