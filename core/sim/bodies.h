#pragma once

#include "core/world/view.h"

namespace drover {

/// Animals that take up room. Each is a capsule, which others and fences can push and turn. Its axis trails after
/// its steps, unless the herd's model gives it one.
class Bodies {
public:
    /// The axis takes this many of the herd's own columns.
    static constexpr std::size_t columns = 2;

    /// The axis is kept from the own column `firstColumn` on.
    Bodies(double length, double width, const Field& field, std::size_t firstColumn);

    /// A unit vector from the tail to the head.
    Vec2 axisOf(const HerdState& herd, std::size_t slot) const {
        return {herd.own(column_, slot), herd.own(column_ + 1, slot)};
    }
    void setAxis(HerdState& herd, std::size_t slot, Vec2 axis) const {
        herd.setOwn(column_, slot, axis.x);
        herd.setOwn(column_ + 1, slot, axis.y);
    }

    /// Takes the steps that `next` wants as far as there is room, and keeps what was really moved as the velocity.
    /// It runs on one thread, as each contact builds on those before it.
    void takeStrides(const View& view, HerdState& next);
    /// Eases apart those that were placed on each other, and leaves their velocities. Returns whether any were.
    bool makeRoom(const View& view, HerdState& next);

private:
    struct Mover {
        Vec2 stride; ///< that it wants
        Vec2 shift;  ///< that it has room for so far
        Vec2 axis;
        double reach = 0; ///< of any part of it, from where its middle was
        double give = 1;  ///< how readily it yields just now
        bool nearFence = false;
    };
    struct Pairing {
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        Vec2 offset; ///< from the first to the second, before the step
    };

    bool resolve(const View& view, HerdState& next, double dt);
    void findPairs(const View& view, double longestStride);
    /// Once over every contact. These three return the deepest overlap that they met, or 0.
    double sweep(const View& view);
    double separate(const Pairing& pair);
    double keepOffFences(const Field& field, Vec2 from, Mover& mover) const;
    double turnability(Vec2 arm, Vec2 normal) const { return square(cross(arm, normal)) / inertia_; }
    void shove(Mover& mover, Vec2 arm, Vec2 impulse) const;

    double length_;
    double width_;
    double halfSpine_;
    double inertia_; ///< over the mass
    Field forCentres_;
    std::size_t column_;
    std::vector<Mover> movers_;
    std::vector<Pairing> pairs_;
};

} // namespace drover
