#pragma once

#include "core/base/schema.h"
#include "core/space/shapes.h"
#include "core/world/layout.h"

#include <array>
#include <optional>
#include <vector>

namespace drover {

enum class Boundary : std::uint8_t { walls, open, periodic };

/// Scenario coordinates stay within this, where single precision still resolves a step.
inline constexpr Range coordinateRange{-1e6, 1e6};

struct FieldSettings {
    static constexpr std::string_view section = "field";

    Boundary boundary = Boundary::walls;
    std::optional<double> width;
    std::optional<double> height;
    std::vector<Obstacle> arena; ///< at most one
    std::vector<Obstacle> obstacles;
    std::vector<Polyline> fences;
    std::vector<Area> pens;
    std::vector<Gate> gates;
    std::optional<double> gateWidth;
    Vec2 origin;
    std::optional<Vec2> place;
    std::optional<std::string> outline; ///< is never kept: a Scenario takes the file's shapes in its place

    static void describe(Schema<FieldSettings>& s);
};

/// The ground, from (0, 0) to its size, and whatever on it stops an animal.
class Field {
public:
    /// Needs the width and the height. Throws Error if too much stands on it.
    explicit Field(const FieldSettings& settings);

    /// Where the middle of a body can go, if it stays `room` away from every wall and barrier.
    Field narrowedBy(double room) const;

    Boundary boundary() const { return boundary_; }
    Vec2 size() const { return size_; }
    /// Round its arena, or else from (0, 0) to its size.
    Box bounds() const { return bounds_; }
    /// Zero unless the field is periodic.
    Vec2 period() const { return boundary_ == Boundary::periodic ? size_ : Vec2{}; }
    const Layout& layout() const { return layout_; }
    const Barriers& barriers() const { return barriers_; }
    /// Nothing stands on it.
    bool isBare() const { return barriers_.empty(); }
    /// From `from` to `to`, the short way round.
    Vec2 offset(Vec2 from, Vec2 to) const { return shortest(to - from, period()); }
    /// The straight line that goes that way.
    Segment line(Vec2 from, Vec2 to) const;
    /// No fence or obstacle stands on that line.
    bool isClear(Vec2 from, Vec2 to) const { return isBare() || !barriers_.blocks(line(from, to)); }

    bool isWithinWalls(Vec2 point) const;
    /// Whether an animal can stand here.
    bool isFree(Vec2 point) const;
    /// `point`, or else a free one that is about as near to it as any. None if there is none within the bounds' size.
    std::optional<Vec2> nearestFree(Vec2 point) const;
    /// The nearest wall or barrier within `reach`, and the nearest other that the point faces, as in a corner or a
    /// corridor.
    std::array<Wall, 2> wallsNear(Vec2 point, double reach) const;
    /// Away from each wall and barrier nearer than `reach`, growing from 0 there to 1 at contact.
    Vec2 push(Vec2 point, double reach) const { return pushOfWalls(point, reach) + barriers_.push(point, reach); }
    Vec2 pushOfWalls(Vec2 point, double reach) const;
    /// Where a step from `from` ends: it slides along whatever is in its way, and wraps. However long it is, the
    /// straight line to its end is clear. Exact in single precision.
    Vec2 move(Vec2 from, Vec2 step) const;

private:
    Vec2 withinWalls(Vec2 point) const;

    Boundary boundary_;
    Vec2 size_;
    double wallRoom_ = 0;
    Layout layout_;
    Box bounds_;
    Barriers barriers_;
};

} // namespace drover
