#include "analysis/video/linker.h"

#include "analysis/video/assignment.h"
#include "core/base/statistics.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace drover {
namespace {

// A cost is a squared miss in units of what is usual, as in a log likelihood.
constexpr double refusalCost = 16;
constexpr double doubtMargin = 3;
constexpr std::size_t companions = 5;
constexpr std::size_t pointsInAnEnd = 4; // whose mean gives a piece's velocity at one of its ends

struct Point {
    std::size_t frame = 0;
    std::size_t index = 0; ///< among all bodies
    double time = 0;
    Body body;
};

/// An unbroken run of one animal.
struct Piece {
    std::vector<Point> points;
    std::optional<Vec2> velocity;
};

/// How unlike one animal two sights are, given that it is `miss` from where it should be. The place is unsure by
/// `doubt` body lengths along the body, and by less across it, which is where its neighbours are.
double costOf(const Body& before, const Body& after, Vec2 miss, double doubt) {
    const double size = (before.length + after.length) / 2;
    const double slimness =
        1 - std::max(before.width / before.length, after.width / after.length); // a disc has no axis
    const Vec2 own = turned(miss, -before.axis) / (doubt * size);
    return square(own.x) + square(own.y * (1 + 0.6 * slimness)) +
           std::min(5.0, square(slimness * std::sin(after.axis - before.axis) / 0.2)) +
           std::min(3.0, square(std::log(after.length / before.length) / 0.2));
}

/// For each row, the column that it takes beyond doubt.
std::vector<std::optional<std::size_t>> surestAssignment(std::span<const double> costs, std::size_t rows,
                                                         std::size_t columns) {
    auto taken = cheapestAssignment(costs, columns, std::vector(rows, refusalCost));
    const auto cost = [&](std::size_t row, std::size_t column) { return costs[row * columns + column]; };
    std::vector<bool> doubted(rows);
    for (std::size_t a = 0; a < rows; ++a)
        for (std::size_t b = 0; b < a && taken[a]; ++b)
            if (taken[b] &&
                cost(a, *taken[b]) + cost(b, *taken[a]) < cost(a, *taken[a]) + cost(b, *taken[b]) + doubtMargin)
                doubted[a] = doubted[b] = true;
    for (std::size_t row = 0; row < rows; ++row)
        if (doubted[row]) taken[row].reset();
    return taken;
}

/// The median of the values of the nearest others that have one.
std::optional<Vec2> usualNear(std::size_t own, std::span<const Vec2> places,
                              std::span<const std::optional<Vec2>> values) {
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < places.size(); ++i)
        if (i != own && values[i]) others.push_back(i);
    if (others.size() < 3) return std::nullopt;
    const auto end = others.begin() + static_cast<std::ptrdiff_t>(std::min(companions, others.size()));
    std::ranges::partial_sort(others, end, {}, [&](std::size_t i) { return lengthSquared(places[i] - places[own]); });
    others.erase(end, others.end());
    return Vec2{quantile(
                    others, [&](std::size_t i) { return values[i]->x; }, 0.5),
                quantile(others, [&](std::size_t i) { return values[i]->y; }, 0.5)};
}

/// The shift, of up to three lengths, that puts the most of the expected places on bodies.
Vec2 commonShift(std::span<const Vec2> expected, std::span<const Body> bodies) {
    const double size = quantile(bodies, &Body::length, 0.5);
    std::vector<Vec2> shifts;
    for (std::size_t p = 0; p < expected.size(); p += expected.size() / 40 + 1)
        for (const Body& body : bodies)
            if (length(body.centre - expected[p]) < 3 * size) shifts.push_back(body.centre - expected[p]);
    const auto supportOf = [&](Vec2 shift) {
        return std::ranges::count_if(shifts,
                                     [&](Vec2 other) { return lengthSquared(other - shift) < square(0.15 * size); });
    };
    const auto best = std::ranges::max_element(shifts, {}, supportOf);
    return best != shifts.end() && supportOf(*best) > 2 * supportOf({}) + 3 ? *best : Vec2{};
}

/// Which body continues each of the pieces that were seen in the frame before. `drift` is what the whole herd has
/// jumped by so far, where the camera's motion was misjudged. The pieces are free of it, and it is added to.
std::vector<std::optional<std::size_t>> continuations(std::span<const Piece* const> open, const FrameBodies& frame,
                                                      Vec2& drift) {
    std::vector<Vec2> places;
    std::vector<std::optional<Vec2>> velocities;
    for (const Piece* piece : open) {
        places.push_back(piece->points.back().body.centre);
        velocities.push_back(piece->velocity);
    }
    std::vector<Vec2> expected;
    std::vector<double> doubts;
    for (std::size_t p = 0; p < open.size(); ++p) {
        const Point& last = open[p]->points.back();
        const std::optional<Vec2> velocity = velocities[p] ? velocities[p] : usualNear(p, places, velocities);
        const Vec2 step = (frame.time - last.time) * velocity.value_or(Vec2{});
        expected.push_back(places[p] + step + drift);
        doubts.push_back((velocities[p] ? 0.17 : 0.3) + 0.15 * length(step) / last.body.length);
    }
    const Vec2 jolt = commonShift(expected, frame.bodies);
    for (Vec2& place : expected) place += jolt;
    drift += jolt;
    const auto costsFor = [&] {
        std::vector<double> costs;
        for (std::size_t p = 0; p < open.size(); ++p)
            for (const Body& body : frame.bodies) {
                const Vec2 miss = body.centre - expected[p];
                const Body& last = open[p]->points.back().body;
                costs.push_back(lengthSquared(miss) > 2 * refusalCost * square(doubts[p] * last.length)
                                    ? 4 * refusalCost
                                    : costOf(last, body, miss, doubts[p]));
            }
        return costs;
    };
    // What neighbours miss by together is the flock's own turn, or an error in the camera's motion, so it is taken out.
    const auto rough = cheapestAssignment(costsFor(), frame.bodies.size(), std::vector(open.size(), refusalCost));
    std::vector<std::optional<Vec2>> misses(open.size());
    for (std::size_t p = 0; p < open.size(); ++p)
        if (rough[p]) misses[p] = frame.bodies[*rough[p]].centre - expected[p];
    for (std::size_t p = 0; p < open.size(); ++p) expected[p] += usualNear(p, places, misses).value_or(Vec2{});
    return surestAssignment(costsFor(), open.size(), frame.bodies.size());
}

/// In the order of their starts.
std::vector<Piece> piecesOf(std::span<const FrameBodies> frames) {
    std::vector<Piece> pieces;
    std::vector<std::size_t> open;
    std::size_t index = 0;
    Vec2 drift;
    for (std::size_t f = 0; f < frames.size(); ++f) {
        FrameBodies frame = frames[f];
        std::vector<const Piece*> waiting(open.size());
        std::ranges::transform(open, waiting.begin(), [&](std::size_t piece) { return &pieces[piece]; });
        const auto taken = continuations(waiting, frame, drift);
        for (Body& body : frame.bodies) body.centre -= drift;
        std::vector<std::size_t> owners(frame.bodies.size(), SIZE_MAX);
        for (std::size_t p = 0; p < open.size(); ++p) {
            if (!taken[p]) continue;
            Piece& piece = pieces[owners[*taken[p]] = open[p]];
            const Vec2 seen = (frame.bodies[*taken[p]].centre - piece.points.back().body.centre) /
                              (frame.time - piece.points.back().time);
            piece.velocity = 0.4 * seen + 0.6 * piece.velocity.value_or(seen);
        }
        for (std::size_t b = 0; b < owners.size(); ++b) {
            if (owners[b] == SIZE_MAX) {
                owners[b] = pieces.size();
                pieces.emplace_back();
            }
            pieces[owners[b]].points.push_back({f, index++, frame.time, frame.bodies[b]});
        }
        open = std::move(owners);
    }
    return pieces;
}

std::optional<Vec2> velocityOver(std::span<const Point> points) {
    if (points.size() < 2) return std::nullopt;
    return (points.back().body.centre - points.front().body.centre) / (points.back().time - points.front().time);
}

/// The cost of one animal's going from the end of one piece to the start of a later one. Both sides of the gap are
/// known.
double bridgeCost(std::span<const Point> earlier, const Piece& later) {
    const Point& from = earlier.back();
    const Point& to = later.points.front();
    const auto before = velocityOver(earlier.last(std::min(pointsInAnEnd, earlier.size())));
    const auto after = velocityOver(std::span(later.points).first(std::min(pointsInAnEnd, later.points.size())));
    const Vec2 first = before.value_or(after.value_or(Vec2{}));
    const Vec2 second = after.value_or(first);
    const Vec2 step = (to.time - from.time) / 2 * (first + second);
    const double doubt =
        0.17 * std::sqrt(static_cast<double>(to.frame - from.frame)) + 0.1 * length(step) / from.body.length;
    const double swerve = (to.time - from.time) * length(second - first) / (2 * doubt * from.body.length);
    return costOf(from.body, to.body, to.body.centre - from.body.centre - step, doubt) + std::min(6.0, square(swerve)) +
           0.5 * static_cast<double>(to.frame - from.frame);
}

/// Gives each piece to the one that it continues, where neither has another that would do nearly as well.
/// Pieces of under `fewest` points are passed over. A piece may lose its last `overlap` points, which followed a false
/// detection.
void joinAcross(std::vector<Piece>& pieces, std::size_t longestStep, std::size_t fewest, std::size_t overlap) {
    struct Bridge {
        double cost = infinity;
        double rival = infinity;
        std::size_t other = SIZE_MAX;

        void offer(double price, std::size_t piece) {
            rival = std::min(rival, std::max(cost, price));
            if (price < cost) other = piece;
            cost = std::min(cost, price);
        }
        bool isSure() const { return cost < refusalCost && cost + doubtMargin < rival; }
    };
    std::vector<Bridge> onwards(pieces.size());
    std::vector<Bridge> backwards(pieces.size());
    const auto startOf = [](const Piece& piece) { return piece.points.front().frame; };
    const auto keptBefore = [&](const Piece& earlier, const Piece& later) {
        return std::span(earlier.points.begin(),
                         std::ranges::lower_bound(earlier.points, startOf(later), {}, &Point::frame));
    };
    for (std::size_t a = 0; a < pieces.size(); ++a) {
        const std::vector<Point>& points = pieces[a].points;
        if (points.size() < fewest) continue;
        const std::size_t cut = points[points.size() - 1 - overlap].frame;
        for (auto b = static_cast<std::size_t>(std::ranges::upper_bound(pieces, cut, {}, startOf) - pieces.begin());
             b < pieces.size() && startOf(pieces[b]) <= points.back().frame + longestStep; ++b) {
            if (pieces[b].points.size() < fewest) continue;
            const auto kept = keptBefore(pieces[a], pieces[b]);
            const double cost =
                bridgeCost(kept, pieces[b]) + doubtMargin * static_cast<double>(points.size() - kept.size());
            onwards[a].offer(cost, b);
            backwards[b].offer(cost, a);
        }
    }
    for (std::size_t a = pieces.size(); a-- > 0;) {
        const std::size_t b = onwards[a].other;
        if (!onwards[a].isSure() || !backwards[b].isSure() || backwards[b].other != a) continue;
        pieces[a].points.resize(keptBefore(pieces[a], pieces[b]).size());
        std::ranges::copy(std::exchange(pieces[b].points, {}), std::back_inserter(pieces[a].points));
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.points.empty(); });
}

} // namespace

std::vector<std::uint32_t> linkBodies(std::span<const FrameBodies> frames, int longestGap) {
    std::vector<Piece> pieces = piecesOf(frames);
    // Short gaps first, so that a long bridge cannot pass over a piece that belongs within it.
    const auto longest = static_cast<std::size_t>(longestGap) + 1;
    for (std::size_t step = 1; step < longest; step += 1 + step / 6) joinAcross(pieces, step, 1, 0);
    joinAcross(pieces, longest, 1, 0);
    joinAcross(pieces, longest, 3, 0);
    joinAcross(pieces, longest, pointsInAnEnd, 2);
    std::size_t count = 0;
    for (const FrameBodies& frame : frames) count += frame.bodies.size();
    std::vector<std::uint32_t> ids(count, UINT32_MAX);
    std::uint32_t id = 0;
    for (; id < pieces.size(); ++id)
        for (const Point& point : pieces[id].points) ids[point.index] = id;
    for (std::uint32_t& own : ids) own = own == UINT32_MAX ? id++ : own;
    return ids;
}

} // namespace drover
