#include "analysis/compare/pictures.h"

#include "core/base/statistics.h"
#include "core/space/centroid.h"
#include "core/space/local_density.h"
#include "core/space/neighbour_search.h"

#include <numeric>

namespace drover {
namespace {

constexpr std::size_t mostPictureRows = 400'000;

/// The vector at twice the angle, on which opposite directions agree.
Vec2 atTwiceTheAngle(Vec2 way) {
    return way.x * way + way.y * leftOf(way);
}

} // namespace

void describePicture(const Tracks& tracks, const Frame& frame, Window& window) {
    const std::span<const Vec2> herd = tracks.herdOf(frame);
    const auto count = static_cast<double>(herd.size());
    std::vector<std::uint32_t> ids(herd.size());
    std::iota(ids.begin(), ids.end(), 0);
    NeighbourSearch search;
    search.rebuild(herd, ids, tracks.period);

    const Vec2 centre = centroidOf(herd, tracks.period);
    std::vector<Vec2> axes(herd.size(), {missing, missing}); // at twice their angles
    std::vector<double> radii;
    Vec2 order;
    Vec2 outline;
    double bodies = 0;
    double squares = 0;
    for (std::size_t i = 0; i < herd.size(); ++i) {
        const Vec2 offset = shortest(herd[i] - centre, tracks.period);
        radii.push_back(length(offset));
        outline += atTwiceTheAngle(offset);
        squares += lengthSquared(offset);
        if (!tracks.body.empty()) axes[i] = direction(2 * toRadians(tracks.body[frame.begin + i].bearing));
        if (!isFinite(axes[i])) continue;
        order += axes[i];
        ++bodies;
    }

    const double middle = median(radii);
    auto [logDensity, parallel, inFile, inside, atEdge] = std::array<RunningMoments, 5>();
    std::vector<double> gaps;
    std::vector<double> densities;
    std::vector<Neighbour> nearest;
    for (std::size_t slot = 0; slot < search.size(); ++slot) {
        search.nearest(slot, 5, nearest);
        const std::uint32_t i = search.id(slot);
        gaps.push_back(std::sqrt(nearest[0].distanceSquared));
        if (nearest.back().distanceSquared > 0)
            logDensity.add(
                std::log(densities.emplace_back(densityOfReach(nearest.size(), nearest.back().distanceSquared))));
        parallel.add(dot(axes[i], axes[search.id(nearest[0].slot)]));
        inFile.add(dot(axes[i], atTwiceTheAngle(unit(nearest[0].offset))));
        (radii[i] < middle ? inside : atEdge).add(dot(axes[i], unit(order)));
    }
    window.set("median_spacing", median(gaps));
    window.set("tight_spacing", quantile(gaps, 0.1));
    window.set("loose_spacing", quantile(gaps, 0.9));
    window.set("density", median(densities));
    window.set("uneven_density", logDensity.sd());
    window.set("extent", std::accumulate(radii.begin(), radii.end(), 0.0) / count);
    window.set("slenderness", length(outline) / squares);
    if (bodies < 3) return;
    window.set("axis_order", length(order) / bodies);
    window.set("neighbour_order", parallel.mean());
    window.set("in_file", inFile.mean());
    window.set("along_herd", dot(order / bodies, unit(outline)));
    window.set("edge_order", inside.mean() - atEdge.mean());
}

std::vector<Window> picturesOf(const Tracks& tracks, std::size_t most, const Folds& folds) {
    std::vector<Window> pictures;
    const std::size_t every = std::max(tracks.frames.size() / most, tracks.position.size() / mostPictureRows) + 1;
    for (std::size_t f = 0; f < tracks.frames.size(); f += every) {
        if (tracks.frames[f].herdSize() < 3) continue;
        Window& picture = pictures.emplace_back();
        picture.fold = folds.ofFrame.empty() ? 0 : folds.ofFrame[f];
        picture.frame = f;
        picture.trial = tracks.clips[tracks.frames[f].clip].trial;
        describePicture(tracks, tracks.frames[f], picture);
    }
    return pictures;
}

} // namespace drover
