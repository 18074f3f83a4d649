#include "analysis/video/level_ground.h"

#include "analysis/video/ground_motion.h"
#include "core/base/statistics.h"

#include <array>
#include <cmath>
#include <vector>

namespace drover {
namespace {

constexpr double toleratedSquash = 0.1; // turns an axis by at most 3°
constexpr std::size_t framesJudged = 100;

/// Where a step along x and a step along y lead.
std::array<Vec2, 2> stepsAt(const cv::Matx33d& way, Vec2 pixel) {
    return {mapped(way, pixel + Vec2{1, 0}) - mapped(way, pixel), mapped(way, pixel + Vec2{0, 1}) - mapped(way, pixel)};
}

/// The part of those steps that only turns and scales.
Vec2 turnOf(const std::array<Vec2, 2>& steps) {
    return Vec2{steps[0].x + steps[1].y, steps[0].y - steps[1].x} / 2;
}

/// How far a circle is made an ellipse: the logarithm of its length over its width, averaged over the picture.
double squashOf(const cv::Matx33d& way, cv::Size picture) {
    double sum = 0;
    for (const Vec2 place : {Vec2{0.25, 0.25}, {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}}) {
        const auto steps = stepsAt(way, {place.x * picture.width, place.y * picture.height});
        const double shear = length({steps[0].x - steps[1].y, steps[0].y + steps[1].x}) / 2;
        sum += 2 * std::atanh(std::fmin(shear / length(turnOf(steps)), 0.99));
    }
    return sum / 4;
}

} // namespace

std::optional<cv::Matx33d> levelGround(std::span<const cv::Matx33d> toFirst, cv::Size picture) {
    const std::size_t stride = toFirst.size() / framesJudged + 1;
    const auto squashUnder = [&](const cv::Matx33d& level) {
        std::vector<double> squashes;
        for (std::size_t f = 0; f < toFirst.size(); f += stride)
            squashes.push_back(squashOf(level * toFirst[f], picture));
        return median(squashes);
    };
    const double unlevelled = squashUnder(cv::Matx33d::eye());
    if (!(unlevelled > toleratedSquash)) return std::nullopt;

    const Vec2 middle{picture.width / 2.0, picture.height / 2.0};
    std::optional<cv::Matx33d> best;
    double least = unlevelled / 2;
    for (std::size_t f = 0; f < toFirst.size(); f += stride) {
        const cv::Matx33d level = toFirst[f].inv();
        const auto steps = stepsAt(level, middle);
        const double squash = squashUnder(level);
        if (!(squash < least && cross(steps[0], steps[1]) > 0)) continue;
        least = squash;
        const Vec2 turn = unit(turnOf(steps)) / std::sqrt(cross(steps[0], steps[1]));
        const Vec2 from = mapped(level, middle);
        best = cv::Matx33d(turn.x, turn.y, middle.x, -turn.y, turn.x, middle.y, 0, 0, 1) *
               cv::Matx33d(1, 0, -from.x, 0, 1, -from.y, 0, 0, 1) * level;
    }
    return best;
}

} // namespace drover
