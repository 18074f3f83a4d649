#pragma once

#include "core/base/schema.h"

namespace drover {

enum class Boundary : std::uint8_t { walls, open, periodic };

/// Scenario coordinates stay within this, where single precision still resolves a step.
inline constexpr Range coordinateRange{-1e6, 1e6};

struct FieldSettings {
    static constexpr std::string_view section = "field";

    Boundary boundary = Boundary::walls;
    std::optional<double> width;
    std::optional<double> height;

    static void describe(Schema<FieldSettings>& s);
};

/// The ground, from (0, 0) to its size, and whatever on it stops an animal.
class Field {
public:
    /// Needs the width and the height.
    explicit Field(const FieldSettings& settings);

    Boundary boundary() const { return boundary_; }
    Vec2 size() const { return size_; }
    /// Zero unless the field is periodic.
    Vec2 period() const { return boundary_ == Boundary::periodic ? size_ : Vec2{}; }
    /// From `from` to `to`, the short way round.
    Vec2 offset(Vec2 from, Vec2 to) const { return shortest(to - from, period()); }

    /// Whether an animal can stand here.
    bool isFree(Vec2 point) const;
    /// Away from each barrier nearer than `reach`, growing from 0 there to 1 at contact.
    Vec2 push(Vec2 point, double reach) const;
    /// Where a step from `from` ends: it slides along a wall, or wraps. Exact in single precision.
    Vec2 move(Vec2 from, Vec2 step) const;

private:
    Boundary boundary_;
    Vec2 size_;
};

} // namespace drover
