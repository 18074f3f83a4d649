#include "core/space/local_density.h"

namespace drover {
namespace {

constexpr int discCorners = 24;

/// The area that is nearer to the animal than to any other, within a polygon of the area of the disc.
double clippedCellArea(const NeighbourSearch& search, std::size_t slot, double radius) {
    const double outer = radius * std::sqrt(twoPi / discCorners / std::sin(twoPi / discCorners));
    std::vector<Vec2> cell(discCorners);
    for (int i = 0; i < discCorners; ++i) cell[i] = outer * direction(twoPi * i / discCorners);
    std::vector<Vec2> kept;
    search.forEachWithin(slot, 2 * outer, [&](const Neighbour& other) {
        const auto beyond = [&](Vec2 corner) { return dot(corner, other.offset) - other.distanceSquared / 2; };
        kept.clear();
        for (std::size_t i = 0; i < cell.size(); ++i) {
            const Vec2 from = cell[i];
            const Vec2 to = cell[i + 1 < cell.size() ? i + 1 : 0];
            if (beyond(from) <= 0) kept.push_back(from);
            if (beyond(from) * beyond(to) < 0)
                kept.push_back(from + beyond(from) / (beyond(from) - beyond(to)) * (to - from));
        }
        std::swap(cell, kept);
    });
    double area = 0;
    for (std::size_t i = 0; i < cell.size(); ++i) area += cross(cell[i], cell[(i + 1) % cell.size()]) / 2;
    return area;
}

} // namespace

double localDensity(const NeighbourSearch& search, std::size_t slot, const DensityRule& rule,
                    std::vector<Neighbour>& scratch) {
    if (rule.kind == DensityKind::voronoi) return 1 / clippedCellArea(search, slot, rule.radius);
    if (rule.kind == DensityKind::nearest) {
        search.nearest(slot, rule.neighbours, scratch);
        return localDensity(scratch);
    }
    double count = 0;
    search.forEachWithin(slot, rule.radius, [&](const Neighbour& /*other*/) { ++count; });
    return count / (pi * square(rule.radius));
}

} // namespace drover
