#include "core/space/shapes.h"

namespace drover {

namespace {

bool isSeveralPoints(std::span<const double> row) {
    return row.size() >= 4 && row.size() % 2 == 0;
}

Outline pointsOfRow(std::span<const double> row) {
    Outline points(row.size() / 2);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = {row[2 * i], row[2 * i + 1]};
    return points;
}

std::vector<double> rowOfPoints(const Outline& points) {
    std::vector<double> row;
    for (const Vec2 point : points) row.insert(row.end(), {point.x, point.y});
    return row;
}

} // namespace

Outline Area::outline() const {
    if (corners.size() != 2) return corners;
    return {corners[0], {corners[1].x, corners[0].y}, corners[1], {corners[0].x, corners[1].y}};
}

Outline outlineOf(const Obstacle& shape) {
    constexpr int sides = 64;
    const auto* round = std::get_if<Circle>(&shape);
    if (round == nullptr) return std::get<Area>(shape).outline();
    Outline corners(sides);
    for (int i = 0; i < sides; ++i)
        corners[i] = round->centre + round->radius / std::cos(pi / sides) * direction(twoPi * i / sides);
    return corners;
}

std::vector<Obstacle> shifted(std::vector<Obstacle> shapes, Vec2 shift) {
    for (Obstacle& shape : shapes) {
        if (auto* round = std::get_if<Circle>(&shape))
            round->centre += shift;
        else
            for (Vec2& corner : std::get<Area>(shape).corners) corner += shift;
    }
    return shapes;
}

bool RowShape<Polyline>::fits(std::span<const double> row) {
    return isSeveralPoints(row);
}
Polyline RowShape<Polyline>::read(std::span<const double> row) {
    return {pointsOfRow(row)};
}
std::vector<double> RowShape<Polyline>::write(const Polyline& shape) {
    return rowOfPoints(shape.corners);
}

bool RowShape<Area>::fits(std::span<const double> row) {
    if (!isSeveralPoints(row)) return false;
    const Outline area = read(row).outline();
    return encloses(area, pointInside(area));
}
Area RowShape<Area>::read(std::span<const double> row) {
    return {pointsOfRow(row)};
}
std::vector<double> RowShape<Area>::write(const Area& shape) {
    return rowOfPoints(shape.corners);
}

bool RowShape<Region>::fits(std::span<const double> row) {
    return isSeveralPoints(row);
}
Region RowShape<Region>::read(std::span<const double> row) {
    return {Area{pointsOfRow(row)}.outline()};
}
std::vector<double> RowShape<Region>::write(const Region& shape) {
    return rowOfPoints(shape.outline);
}

bool RowShape<Gate>::fits(std::span<const double> row) {
    return row.size() == 3 && row[2] > 0;
}
Gate RowShape<Gate>::read(std::span<const double> row) {
    return {{row[0], row[1]}, row[2]};
}
std::vector<double> RowShape<Gate>::write(const Gate& shape) {
    return {shape.centre.x, shape.centre.y, shape.width};
}

bool RowShape<Obstacle>::fits(std::span<const double> row) {
    return row.size() == 3 ? row[2] > 0 : RowShape<Area>::fits(row);
}
Obstacle RowShape<Obstacle>::read(std::span<const double> row) {
    if (row.size() == 3) return Circle{{row[0], row[1]}, row[2]};
    return RowShape<Area>::read(row);
}
std::vector<double> RowShape<Obstacle>::write(const Obstacle& shape) {
    if (const auto* round = std::get_if<Circle>(&shape)) return {round->centre.x, round->centre.y, round->radius};
    return RowShape<Area>::write(std::get<Area>(shape));
}

} // namespace drover
