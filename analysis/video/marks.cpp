#include "analysis/video/marks.h"

#include <algorithm>

namespace drover {

bool RowShape<FrameMark>::fits(std::span<const double> row) {
    return row.size() == 3 && row[0] >= 0;
}
FrameMark RowShape<FrameMark>::read(std::span<const double> row) {
    return {row[0], {row[1], row[2]}};
}
std::vector<double> RowShape<FrameMark>::write(const FrameMark& shape) {
    return {shape.frame, shape.pixel.x, shape.pixel.y};
}

bool RowShape<AnimalMark>::fits(std::span<const double> row) {
    return (row.size() == 1 || (row.size() == 7 && row[4] >= 1 && row[5] > 0)) && row[0] >= 0;
}
AnimalMark RowShape<AnimalMark>::read(std::span<const double> row) {
    return {row[0],
            row.size() == 1 ? Body() : Body{{row[1], row[2]}, 0, row[5], row[4], toRadians(row[3]), 1, row[6] != 0}};
}
std::vector<double> RowShape<AnimalMark>::write(const AnimalMark& shape) {
    const Body& body = shape.body;
    if (body.length == 0) return {shape.frame};
    std::vector row{shape.frame,
                    body.centre.x,
                    body.centre.y,
                    toDegrees(body.axis),
                    std::max(1.0, body.length),
                    std::max(0.1, body.width),
                    body.isDog ? 1.0 : 0.0};
    for (double& number : row) number = std::round(10 * number) / 10;
    return row;
}

bool RowShape<Ruler>::fits(std::span<const double> row) {
    return row.size() == 6 && read(row).exists() && read(row).pixels.from != read(row).pixels.to;
}
Ruler RowShape<Ruler>::read(std::span<const double> row) {
    return {row[0], {{row[1], row[2]}, {row[3], row[4]}}, row[5]};
}
std::vector<double> RowShape<Ruler>::write(const Ruler& shape) {
    if (!shape.exists()) return {};
    const auto& [from, to] = shape.pixels;
    return {shape.frame, from.x, from.y, to.x, to.y, shape.metres};
}

bool RowShape<GroundPoint>::fits(std::span<const double> row) {
    return row.size() == 5;
}
GroundPoint RowShape<GroundPoint>::read(std::span<const double> row) {
    return {RowShape<FrameMark>::read(row), {row[3], row[4]}};
}
std::vector<double> RowShape<GroundPoint>::write(const GroundPoint& shape) {
    return {shape.mark.frame, shape.mark.pixel.x, shape.mark.pixel.y, shape.metres.x, shape.metres.y};
}

} // namespace drover
