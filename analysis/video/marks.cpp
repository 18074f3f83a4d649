#include "analysis/video/marks.h"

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
