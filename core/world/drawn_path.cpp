#include "core/world/drawn_path.h"

#include <algorithm>

namespace drover {

namespace {

constexpr double mostPieces = 200;

} // namespace

DrawnPath::DrawnPath(const Outline& corners, double halfWidth) : halfWidth_(halfWidth) {
    const std::vector<Segment> sides = sidesOf(corners, false);
    double total = 0;
    for (const Segment& side : sides) total += length(side.to - side.from);
    const auto pieces = static_cast<std::size_t>(std::clamp(std::ceil(3 * total / halfWidth), 1.0, mostPieces));
    spacing_ = total / static_cast<double>(pieces);
    double ahead = 0; // from the start of this side to the next point
    for (const Segment& side : sides) {
        const double size = length(side.to - side.from);
        for (; ahead < size && points_.size() < pieces; ahead += spacing_)
            points_.push_back(side.from + ahead / size * (side.to - side.from));
        ahead -= size;
    }
    points_.push_back(corners.back());
}

Vec2 DrawnPath::flowAt(const Field& field, Vec2 point, Vec2 heading) const {
    std::size_t nearest = points_.size();
    double least = infinity;
    // Coarse first, so that few points need the costly test of sight.
    for (const std::size_t stride : {8U, 1U}) {
        for (std::size_t i = 0; i < points_.size(); i += stride) {
            const double squared = lengthSquared(field.offset(point, points_[i]));
            if (squared >= least || !field.isClear(point, points_[i])) continue;
            least = squared;
            nearest = i;
        }
    }
    if (nearest == points_.size()) return {};
    const Vec2 back = field.offset(point, points_[nearest]);
    const bool isLoop = length(field.offset(points_.front(), points_.back())) < halfWidth_;
    if (nearest + 1 == points_.size() && !isLoop) return unit(back, heading);

    const double variance = square(std::max(halfWidth_ / 2, spacing_));
    Vec2 flow;
    for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
        const double excess = (lengthSquared(field.offset(point, points_[i])) - least) / (2 * variance);
        if (excess > 3 || !field.isClear(point, points_[i])) continue;
        const Vec2 along = unit(points_[i + 1] - points_[i]);
        flow += std::exp(-excess) * square(1.2 + dot(heading, along)) * along;
    }
    return unit(unit(flow) + std::min(square(std::sqrt(least) / halfWidth_) / 2, 3.0) * unit(back), heading);
}

double DrawnPath::lengthLeft(const Field& field, Vec2 point) const {
    const auto distanceTo = [&](Vec2 other) { return length(field.offset(point, other)); };
    const auto nearest = std::ranges::min_element(points_, {}, distanceTo);
    return distanceTo(*nearest) + spacing_ * static_cast<double>(points_.end() - nearest - 1);
}

} // namespace drover
