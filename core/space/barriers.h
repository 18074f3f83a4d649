#pragma once

#include "core/space/geometry.h"

#include <cstdint>
#include <vector>

namespace drover {

/// Every point within `radius` of `spine`: a piece of fence if the radius is 0, a round obstacle if the spine is a
/// point.
struct Barrier {
    Segment spine;
    double radius = 0;
};

/// The nearest point of something that stops an animal.
struct Wall {
    Vec2 normal; ///< the unit vector away from it; zero if there is none
    double gap = infinity;
    bool isFaced = true; ///< that point is no end of it
};

/// Things that nothing passes through.
class Barriers {
public:
    Barriers() = default;
    /// Steps stay `skin` away from them, which must be well above the rounding of a position.
    /// In a periodic field, steps start within it and are at most half a period long.
    Barriers(const std::vector<Barrier>& barriers, double skin, Vec2 period);

    bool empty() const { return all_.empty(); }
    double skin() const { return skin_; }
    /// How near `path` comes to any barrier, up to `limit`; 0 or less if it touches one.
    double clearance(const Segment& path, double limit) const;
    /// Whether `path` runs into a barrier. One that starts within the skin may still leave it.
    bool blocks(const Segment& path) const { return firstBlocking(path) != nullptr; }
    /// `path.to`, moved so that the path slides along the nearest barrier in its way.
    Vec2 deflected(const Segment& path) const;
    /// Away from the barriers nearer than `reach`, growing from 0 there to 1 at contact.
    Vec2 push(Vec2 point, double reach) const;
    /// Appends those nearer than `reach`.
    void addWalls(Vec2 point, double reach, std::vector<Wall>& walls) const;

private:
    struct Boxed : Barrier {
        Range east;
        Range north;

        bool mayBeWithin(const Segment& path, double distance) const;
    };

    /// Cuts one axis into strips, and holds for each a bit for every barrier that has begun by there, and one for every
    /// barrier that has not yet ended.
    struct Strips {
        Strips() = default;
        Strips(const std::vector<Boxed>& all, Range Boxed::* axis);
        /// Where the words of the strip round `at` start.
        std::size_t wordsAt(double at) const;

        double low = 0;
        double perUnit = 0;
        std::size_t words = 0;
        std::vector<std::uint64_t> begun;
        std::vector<std::uint64_t> unended;
    };

    template <class Visit>
    void forEachNear(const Segment& path, double distance, const Visit& visit) const;
    const Boxed* firstBlocking(const Segment& path) const;

    std::vector<Boxed> all_;
    Strips columns_;
    Strips rows_;
    double skin_ = 0;
};

} // namespace drover
