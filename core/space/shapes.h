#pragma once

#include "core/base/row_shape.h"
#include "core/space/geometry.h"

#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace drover {

struct Circle {
    Vec2 centre;
    double radius = 0;
};

/// An open line through two or more points, or none.
struct Polyline {
    Outline corners;

    bool operator==(const Polyline&) const = default;
};

/// Ground with an inside.
struct Area {
    Outline corners; ///< as given: all of them, or two opposite ones of a rectangle

    Outline outline() const;
};

/// The part of a plane to keep; all of it if there is no outline.
struct Region {
    Outline outline;
};

/// An opening in whatever fence stands there.
struct Gate {
    Vec2 centre;
    double width = 0;
};

using Obstacle = std::variant<Circle, Area>;

/// A circle becomes the polygon of 64 sides that just holds it.
Outline outlineOf(const Obstacle& shape);
std::vector<Obstacle> shifted(std::vector<Obstacle> shapes, Vec2 shift);

template <>
struct RowShape<Polyline> {
    static constexpr std::string_view wanted = "two or more points as [x, y, x, y, …]";
    static constexpr int numbersInARow = 2;
    static bool fits(std::span<const double> row);
    static Polyline read(std::span<const double> row);
    static std::vector<double> write(const Polyline& shape);
};

template <>
struct RowShape<Area> {
    static constexpr std::string_view wanted = "two opposite corners of an area, or all of them, as [x, y, x, y, …]";
    static bool fits(std::span<const double> row);
    static Area read(std::span<const double> row);
    static std::vector<double> write(const Area& shape);
};

template <>
struct RowShape<Region> {
    static constexpr std::string_view wanted = "two opposite corners or three or more corners, as x, y, x, y, …";
    static bool fits(std::span<const double> row);
    static Region read(std::span<const double> row);
    static std::vector<double> write(const Region& shape);
};

template <>
struct RowShape<Gate> {
    static constexpr std::string_view wanted = "[x, y, width]";
    static bool fits(std::span<const double> row);
    static Gate read(std::span<const double> row);
    static std::vector<double> write(const Gate& shape);
};

template <>
struct RowShape<Obstacle> {
    static constexpr std::string_view wanted = "[x, y, radius], or the corners of an area as [x, y, x, y, …]";
    static bool fits(std::span<const double> row);
    static Obstacle read(std::span<const double> row);
    static std::vector<double> write(const Obstacle& shape);
};

} // namespace drover
