#include "analysis/evidence/arena.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/network/network_settings.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <set>

namespace drover {
namespace {

constexpr double strayShare = 2e-4; ///< of the points, which may lie beyond a wall as a tracker's errors
constexpr double rimDepth = 0.15;   ///< of the way from a wall to the middle
constexpr int rimSectors = 32;

/// A place that an animal passed, in a square from 0 to 1 that holds nearly all of them.
struct Visit {
    Vec2 at;
    std::size_t block = 0; ///< of twenty in time
};

struct Visits {
    std::vector<Visit> all;
    Vec2 corner;
    double side = 0;

    /// Each animal's, a hundredth of the side apart, so that one that rests counts once.
    explicit Visits(const Tracks& tracks) {
        const auto spanOf = [&](double Vec2::* axis) {
            const auto along = [axis](Vec2 at) { return at.*axis; };
            return Range{quantile(tracks.position, along, 1e-3), quantile(tracks.position, along, 1 - 1e-3)};
        };
        const Range east = spanOf(&Vec2::x);
        const Range north = spanOf(&Vec2::y);
        side = 1.2 * std::max(east.size(), north.size());
        corner = {east.middle() - side / 2, north.middle() - side / 2};
        std::vector<Vec2> last(tracks.animals.size(), {infinity, infinity});
        for (std::size_t f = 0; f < tracks.frames.size() && side > 0; f += tracks.position.size() / 500'000 + 1)
            for (std::size_t row = tracks.frames[f].begin; row < tracks.frames[f].herdEnd; ++row)
                if (const Vec2 at = (tracks.position[row] - corner) / side;
                    Range{0, 0.999}.contains(at.x) && Range{0, 0.999}.contains(at.y) &&
                    length(at - last[tracks.animal[row]]) > 0.01)
                    all.push_back({last[tracks.animal[row]] = at, 20 * f / tracks.frames.size()});
    }

    Obstacle onTheGround(const Obstacle& shape) const {
        const double tick = roundNumberBelow(side / 2000);
        const auto tidy = [tick](double value) { return toDigits(tick * std::round(value / tick), 12); };
        const auto placed = [&](Vec2 at) { return Vec2{tidy(corner.x + side * at.x), tidy(corner.y + side * at.y)}; };
        if (const auto* round = std::get_if<Circle>(&shape))
            return Circle{placed(round->centre), tidy(side * round->radius)};
        Outline corners = std::get<Area>(shape).corners;
        std::ranges::transform(corners, corners.begin(), placed);
        return Area{corners};
    }
};

using Contour = std::vector<cv::Point2f>;

Vec2 vectorOf(cv::Point2f point) {
    return {point.x, point.y};
}

/// By least squares (Kåsa 1976), if no part of the contour is further from it than `slack` and 3 % of its radius.
std::optional<Circle> circleThrough(const Contour& contour, double slack) {
    cv::Matx33d products;
    cv::Vec3d sums;
    for (const cv::Point2f point : contour) {
        const cv::Vec3d terms(2 * point.x, 2 * point.y, 1);
        products += terms * terms.t();
        sums += point.ddot(point) * terms;
    }
    const cv::Vec3d solved = products.solve(sums, cv::DECOMP_SVD);
    const Circle circle{{solved[0], solved[1]}, std::sqrt(solved[2] + square(solved[0]) + square(solved[1]))};
    for (std::size_t i = 0; i < contour.size(); ++i)
        for (const cv::Point2f point : {contour[i], (contour[i] + contour[(i + 1) % contour.size()]) / 2})
            if (!(std::abs(length(vectorOf(point) - circle.centre) - circle.radius) < slack + 0.03 * circle.radius))
                return std::nullopt;
    return circle;
}

Outline simplified(const Contour& contour, double slack) {
    Contour few;
    cv::approxPolyDP(contour, few, slack, true);
    Outline corners(few.size());
    std::ranges::transform(few, corners.begin(), vectorOf);
    return corners;
}

/// The circle or the convex polygon that holds all but the strays; none if the visits span no area.
std::optional<Obstacle> outlineRound(std::span<const Visit> visits) {
    const double inside = 1 - std::max(strayShare, 2.0 / static_cast<double>(visits.size()));
    const auto reachAlong = [&](Vec2 way) {
        return quantile(visits, [way](const Visit& one) { return dot(one.at, way); }, inside);
    };
    std::vector<std::pair<Vec2, double>> limits;
    limits.reserve(rimSectors);
    for (int i = 0; i < rimSectors; ++i)
        limits.emplace_back(direction(twoPi * i / rimSectors), reachAlong(direction(twoPi * i / rimSectors)));
    Contour kept;
    for (const Visit& one : visits)
        if (std::ranges::all_of(limits, [&](const auto& limit) { return dot(one.at, limit.first) <= limit.second; }))
            kept.emplace_back(one.at.x, one.at.y);
    Contour hull;
    if (kept.size() > 2) cv::convexHull(kept, hull);
    if (hull.size() < 3 || cv::contourArea(hull) < 0.01) return std::nullopt;
    if (std::optional<Circle> round = circleThrough(hull, 0)) {
        round->radius = quantile(visits, [&](const Visit& one) { return length(one.at - round->centre); }, inside);
        return *round;
    }
    // Each side is moved out to the animals, and the corners are where the sides then meet.
    std::vector<Segment> sides = sidesOf(simplified(hull, 0.02), true);
    if (sides.size() < 3) return std::nullopt;
    for (Segment& side : sides) {
        const Vec2 outward = -leftOf(unit(side.to - side.from));
        const Vec2 shift = (reachAlong(outward) - dot(side.from, outward)) * outward;
        side = {side.from + shift, side.to + shift};
    }
    Outline corners;
    for (const Segment* before = &sides.back(); const Segment& side : sides) {
        const Vec2 along = before->to - before->from;
        const double turn = cross(along, side.to - side.from);
        corners.push_back(turn > 0.1 * length(along) * length(side.to - side.from)
                              ? before->from + cross(side.from - before->from, side.to - side.from) / turn * along
                              : side.from);
        before = &side;
    }
    return Area{corners};
}

/// A herd in the open thins out towards the edge of its range, and reaches each part of that edge once.
bool isAWall(const Outline& outline, std::span<const Visit> visits) {
    const Vec2 middle = pointInside(outline);
    Outline inner = outline;
    for (Vec2& corner : inner) corner += rimDepth * (middle - corner);
    std::array<std::set<std::size_t>, rimSectors> blocks;
    double onTheRim = 0;
    for (const Visit& one : visits) {
        if (encloses(inner, one.at)) continue;
        blocks[static_cast<std::size_t>(rimSectors * (angleBetween({1, 0}, one.at - middle) / twoPi + 1)) % rimSectors]
            .insert(one.block);
        ++onTheRim;
    }
    // Animals that spread evenly have 28 % of their visits there, and ones that spread normally 1 to 3 %.
    return onTheRim > 0.06 * static_cast<double>(visits.size()) &&
           3 * std::ranges::count_if(blocks, [](const auto& own) { return own.size() >= 4; }) >= 2L * rimSectors;
}

/// Empty ground within the outline, at whose edge the visits end at once. One at the outline is a bay of it.
std::vector<Obstacle> holesIn(const Outline& outline, std::span<const Visit> visits) {
    const int cells = std::clamp(static_cast<int>(std::sqrt(static_cast<double>(visits.size()) / 16)), 24, 128);
    cv::Mat1f counts(cells, cells, 0.0F);
    for (const Visit& one : visits) ++counts(static_cast<int>(cells * one.at.y), static_cast<int>(cells * one.at.x));
    cv::Mat1b within(cells, cells);
    for (int row = 0; row < cells; ++row)
        for (int column = 0; column < cells; ++column)
            within(row, column) = encloses(outline, Vec2{column + 0.5, row + 0.5} / cells) ? 255 : 0;
    const double usual = cv::mean(counts, within)[0];
    const cv::Mat disc = cv::getStructuringElement(cv::MORPH_ELLIPSE, {3, 3});
    // Ground is empty against the busiest near it, as the animals may seldom use one side of their arena.
    cv::Mat busiest;
    cv::blur(counts, busiest, {5, 5});
    cv::dilate(busiest, busiest, disc, {-1, -1}, cells / 10);
    cv::Mat empty = (counts <= 0.15 * cv::min(busiest, usual)) & within;
    cv::morphologyEx(empty, empty, cv::MORPH_OPEN, disc);
    cv::Mat1i labels;
    std::vector<Obstacle> holes;
    for (int label = cv::connectedComponents(empty, labels, 4) - 1; label > 0; --label) {
        const cv::Mat hole = labels == label;
        cv::Mat1b wider;
        cv::dilate(hole, wider, disc, {-1, -1}, 2);
        const cv::Mat shore = wider & ~hole & within;
        const double beside = cv::mean(counts, shore)[0];
        if (cv::countNonZero(hole) < 0.01 * cv::countNonZero(within) || beside < 0.5 * usual ||
            cv::mean(counts, hole)[0] > 0.05 * beside)
            continue;
        std::vector<std::vector<cv::Point>> edges;
        cv::findContours(cv::Mat(hole | (wider & ~within)), edges, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
        Contour contour;
        for (const cv::Point cell : edges.at(0))
            contour.push_back((cv::Point2f(cell) + cv::Point2f(0.5F, 0.5F)) / cells);
        if (const std::optional<Circle> round = circleThrough(contour, 1.0 / cells))
            holes.emplace_back(Circle{round->centre, round->radius + 0.5 / cells});
        else if (const Outline corners = simplified(contour, 1.5 / cells); corners.size() > 2)
            holes.emplace_back(Area{corners});
    }
    return holes;
}

} // namespace

Arena Arena::of(const Tracks& tracks) {
    constexpr double fewestVisits = 1000;
    constexpr double fewestEach = 300; // a crowd that stays where it is has an edge too, so each must go some way
    const Visits visits(tracks);
    const double herd =
        quantile(tracks.frames, [](const Frame& frame) { return static_cast<double>(frame.herdSize()); }, 0.5);
    if (tracks.period != Vec2{} || static_cast<double>(visits.all.size()) < std::max(fewestVisits, fewestEach * herd))
        return {};
    const std::optional<Obstacle> outline = outlineRound(visits.all);
    if (!outline || !isAWall(outlineOf(*outline), visits.all)) return {};
    Arena arena{{visits.onTheGround(*outline)}};
    for (const Obstacle& hole : holesIn(outlineOf(*outline), visits.all))
        arena.holes.push_back(visits.onTheGround(hole));
    return arena.nearItsOrigin();
}

Arena Arena::nearItsOrigin() const {
    if (!exists()) return *this;
    const auto [centre, size] = Box::around(outlineOf(outline[0]));
    if (length(centre) < 10 * length(size)) return *this;
    const double tick = roundNumberBelow(length(size));
    const Vec2 shift =
        tick * Vec2{std::floor((centre.x - size.x / 2) / tick), std::floor((centre.y - size.y / 2) / tick)};
    return {shifted(outline, -shift), shifted(holes, -shift), origin + shift, isGiven};
}

FieldSettings Arena::field(Vec2 period) const {
    if (period.x > 0 && period.y > 0) return {.boundary = Boundary::periodic, .width = period.x, .height = period.y};
    return {.boundary = Boundary::open, .arena = outline, .obstacles = holes, .origin = origin};
}

double Arena::shareWithin(const Tracks& tracks) const {
    const Field ground(field({}));
    std::vector<double> inside;
    for (std::size_t row = 0; row < tracks.position.size(); row += tracks.position.size() / 20'001 + 1)
        if (tracks.roleOf(row) == Role::sheep) inside.push_back(ground.isFree(tracks.position[row] - origin) ? 1 : 0);
    return momentsOf(inside).mean;
}

std::string Arena::description(const Units& units) const {
    if (!exists()) return "open ground";
    const auto* round = std::get_if<Circle>(outline.data());
    const Outline corners = outlineOf(outline[0]);
    const Vec2 size = Box::around(corners).size;
    return (round != nullptr ? "a circle with a radius of " + units.lengthInWords(round->radius)
                             : fmt::format("an outline of {} that spans {} by {}", counted(corners.size(), "side"),
                                           rounded(size.x), units.lengthInWords(size.y))) +
           (holes.empty() ? ", with no holes" : ", with " + counted(holes.size(), "hole"));
}

} // namespace drover
