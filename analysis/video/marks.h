#pragma once

#include "analysis/video/detectors/body.h"
#include "core/base/row_shape.h"
#include "core/base/vec2.h"
#include "core/space/geometry.h"

#include <span>
#include <string_view>
#include <vector>

namespace drover {

/// A pixel of one frame.
struct FrameMark {
    double frame = 0;
    Vec2 pixel;
};

/// An animal in a frame where all are marked. One of no length only says that the frame is marked.
struct AnimalMark {
    double frame = 0;
    Body body;
};

/// A known distance on the ground, seen in one frame.
struct Ruler {
    double frame = 0;
    Segment pixels;
    double metres = 0;

    bool exists() const { return metres > 0; }
};

/// A pixel whose place on the ground is known.
struct GroundPoint {
    FrameMark mark;
    Vec2 metres; ///< east and north
};

template <>
struct RowShape<FrameMark> {
    static constexpr std::string_view wanted = "[frame, x, y]";
    static bool fits(std::span<const double> row);
    static FrameMark read(std::span<const double> row);
    static std::vector<double> write(const FrameMark& shape);
};

template <>
struct RowShape<AnimalMark> {
    static constexpr std::string_view wanted = "[frame, x, y, axis, length, width, 0 or 1], or [frame]";
    static bool fits(std::span<const double> row);
    static AnimalMark read(std::span<const double> row);
    static std::vector<double> write(const AnimalMark& shape);
};

template <>
struct RowShape<Ruler> {
    static constexpr std::string_view wanted =
        "a frame, two different points and the metres between them: frame, x, y, x, y, metres";
    static bool fits(std::span<const double> row);
    static Ruler read(std::span<const double> row);
    static std::vector<double> write(const Ruler& shape);
};

template <>
struct RowShape<GroundPoint> {
    static constexpr std::string_view wanted = "[frame, x, y, metres east, metres north]";
    static bool fits(std::span<const double> row);
    static GroundPoint read(std::span<const double> row);
    static std::vector<double> write(const GroundPoint& shape);
};

} // namespace drover
