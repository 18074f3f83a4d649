#include "analysis/measure/places.h"

#include <opencv2/imgproc.hpp>

#include <utility>

namespace drover {

std::vector<double> edgeDistancesOf(const Tracks& tracks, std::span<const Sample> samples, Progress& progress) {
    std::vector<double> distances;
    std::vector<Segment> hull;
    std::uint32_t hullOf = UINT32_MAX;
    for (const Sample& sample : samples) {
        if (std::exchange(hullOf, sample.frame) != sample.frame && tracks.period == Vec2{}) {
            progress.check();
            const std::span<const Vec2> herd = tracks.herdOf(tracks.frames[sample.frame]);
            std::vector<cv::Point2f> points;
            for (const Vec2 point : herd) points.emplace_back(cv::Point2d(point.x - herd[0].x, point.y - herd[0].y));
            std::vector<int> corners;
            cv::convexHull(points, corners);
            hull.clear();
            for (std::size_t i = 0; i < corners.size(); ++i)
                hull.push_back({herd[corners[i]], herd[corners[(i + 1) % corners.size()]]});
        }
        const Vec2 at = tracks.position[sample.row];
        double& edge = distances.emplace_back(missing);
        for (const Segment& side : hull) edge = std::fmin(edge, at == side.from ? 0 : side.distanceTo(at));
    }
    return distances;
}

double dogDistanceOf(const Tracks& tracks, const Sample& sample) {
    double least = missing;
    for (std::size_t row = tracks.frames[sample.frame].herdEnd; row < tracks.frames[sample.frame].end; ++row)
        if (tracks.roleOf(row) == Role::dog)
            least =
                std::fmin(least, length(shortest(tracks.position[row] - tracks.position[sample.row], tracks.period)));
    return least;
}

} // namespace drover
