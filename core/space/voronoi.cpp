#include "core/space/voronoi.h"

#include <boost/polygon/voronoi.hpp>

#include <algorithm>

namespace drover {

namespace {

/// Boost.Polygon is exact on 32-bit integers, so the points are snapped to a grid with this many steps.
constexpr double gridSteps = 1 << 30;

struct VoronoiSite {
    boost::polygon::point_data<int> point;
    std::uint32_t slot = 0;
    bool isImage = false;
};

/// Sorted, so that those on one spot lie together. A periodic field is tiled three by three.
std::vector<VoronoiSite> sitesOf(const NeighbourSearch& search) {
    const Vec2 period = search.period();
    const Vec2 anchor = search.position(0);
    double reach = 1e-30;
    for (std::size_t slot = 0; slot < search.size(); ++slot)
        reach = std::max(reach, length(search.position(slot) - anchor));
    const double perUnit = gridSteps / (reach + length(period));
    const int images = period == Vec2{} ? 0 : 1;
    std::vector<VoronoiSite> sites;
    for (std::uint32_t slot = 0; slot < search.size(); ++slot) {
        for (int up = -images; up <= images; ++up) {
            for (int right = -images; right <= images; ++right) {
                const Vec2 at = perUnit * (search.position(slot) - anchor + Vec2{right * period.x, up * period.y});
                sites.push_back({{static_cast<int>(at.x), static_cast<int>(at.y)}, slot, up != 0 || right != 0});
            }
        }
    }
    std::ranges::sort(sites, {},
                      [](const VoronoiSite& site) { return std::tuple(site.point.x(), site.point.y(), site.slot); });
    return sites;
}

} // namespace

std::vector<std::vector<Neighbour>> voronoiNeighbours(const NeighbourSearch& search) {
    std::vector<std::vector<Neighbour>> neighbours(search.size());
    if (search.size() < 2) return neighbours;
    const std::vector<VoronoiSite> sites = sitesOf(search);
    boost::polygon::default_voronoi_builder builder;
    std::vector<std::size_t> firstSite; // of each distinct spot
    for (std::size_t i = 0; i < sites.size(); ++i) {
        if (i > 0 && sites[i].point == sites[i - 1].point) continue;
        builder.insert_point(sites[i].point.x(), sites[i].point.y());
        firstSite.push_back(i);
    }
    firstSite.push_back(sites.size());
    boost::polygon::voronoi_diagram<double> diagram;
    builder.construct(&diagram);

    for (const auto& edge : diagram.edges()) {
        const std::size_t spot = edge.cell()->source_index();
        const std::uint32_t other = sites[firstSite[edge.twin()->cell()->source_index()]].slot;
        for (const VoronoiSite& site :
             std::span(sites).subspan(firstSite[spot], firstSite[spot + 1] - firstSite[spot])) {
            std::vector<Neighbour>& found = neighbours[site.slot];
            if (site.isImage || other == site.slot || std::ranges::count(found, other, &Neighbour::slot) > 0) continue;
            const Vec2 offset = shortest(search.position(other) - search.position(site.slot), search.period());
            found.push_back({other, lengthSquared(offset), offset});
        }
    }
    for (std::vector<Neighbour>& found : neighbours) std::ranges::sort(found, {}, &Neighbour::slot);
    return neighbours;
}

} // namespace drover
