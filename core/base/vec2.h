#pragma once

#include <cmath>
#include <numbers>

namespace drover {

inline constexpr double pi = std::numbers::pi;
inline constexpr double twoPi = 2 * pi;

constexpr double toDegrees(double radians) {
    return radians * (180 / pi);
}
constexpr double toRadians(double degrees) {
    return degrees * (pi / 180);
}
constexpr double square(double value) {
    return value * value;
}

/// A point or a displacement. y points up and angles run anticlockwise.
/// Eigen's Vector2d would put seconds of compile time into every file.
struct Vec2 {
    double x = 0;
    double y = 0;

    constexpr Vec2& operator+=(Vec2 other) { return *this = {x + other.x, y + other.y}; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = {x - other.x, y - other.y}; }
    bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator-(Vec2 a) {
    return {-a.x, -a.y};
}
constexpr Vec2 operator*(double factor, Vec2 a) {
    return {factor * a.x, factor * a.y};
}
constexpr Vec2 operator/(Vec2 a, double divisor) {
    return {a.x / divisor, a.y / divisor};
}
constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}
constexpr double lengthSquared(Vec2 a) {
    return dot(a, a);
}
/// `a` turned a quarter turn anticlockwise.
constexpr Vec2 leftOf(Vec2 a) {
    return {-a.y, a.x};
}

inline double length(Vec2 a) {
    return std::sqrt(dot(a, a));
}
inline bool isFinite(Vec2 a) {
    return std::isfinite(a.x) && std::isfinite(a.y);
}
inline Vec2 direction(double radians) {
    return {std::cos(radians), std::sin(radians)};
}

/// `a` at length 1, or `fallback` if it has no direction.
inline Vec2 unit(Vec2 a, Vec2 fallback = {}) {
    const double size = length(a);
    return size > 0 ? a / size : fallback;
}

/// `a`, shortened if it is longer than `limit`.
inline Vec2 atMost(Vec2 a, double limit) {
    const double size = length(a);
    return size > limit ? limit / size * a : a;
}

/// Signed radians from `from` to `to`, in [−π, π].
inline double angleBetween(Vec2 from, Vec2 to) {
    return std::atan2(cross(from, to), dot(from, to));
}

inline Vec2 turned(Vec2 a, double radians) {
    const Vec2 turn = direction(radians);
    return turn.x * a + turn.y * leftOf(a);
}

/// The shortest equivalent of `offset` in a field that repeats every `period`. An axis with period 0 does not wrap.
inline Vec2 shortest(Vec2 offset, Vec2 period) {
    // std::round is a call, and a loop that expects one keeps its sums in memory.
    if (period.x > 0) [[unlikely]]
        offset.x -= period.x * std::round(offset.x / period.x);
    if (period.y > 0) [[unlikely]]
        offset.y -= period.y * std::round(offset.y / period.y);
    return offset;
}

/// `point` moved by whole periods into [0, period).
inline Vec2 wrapped(Vec2 point, Vec2 period) {
    const auto wrap = [](double value, double size) {
        if (size <= 0 || (value >= 0 && value < size)) return value;
        const double inside = value - size * std::floor(value / size);
        return inside >= 0 && inside < size ? inside : 0.0;
    };
    return {wrap(point.x, period.x), wrap(point.y, period.y)};
}

} // namespace drover
