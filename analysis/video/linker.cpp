#include "analysis/video/linker.h"

#include "analysis/video/assignment.h"
#include "analysis/video/detectors/conviction.h"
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

/// An unbroken run of one animal, as it was last seen.
struct Piece {
    std::uint32_t id = 0;
    double time = 0;
    Body body;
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
           std::min(3.0, square(std::log(after.length / before.length) / 0.2)) + (before.isDog != after.isDog ? 4 : 0);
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

/// Which body continues each of the pieces that were seen in the frame before. `drift` is what the whole herd has
/// jumped by so far, where the camera's motion was misjudged. The pieces are free of it, and it is added to.
std::vector<std::optional<std::size_t>> continuations(std::span<const Piece> open, const FrameBodies& frame,
                                                      Vec2& drift) {
    std::vector<Vec2> places;
    std::vector<std::optional<Vec2>> velocities;
    for (const Piece& piece : open) {
        places.push_back(piece.body.centre);
        velocities.push_back(piece.velocity);
    }
    std::vector<Vec2> expected;
    std::vector<double> doubts;
    for (std::size_t p = 0; p < open.size(); ++p) {
        const Piece& last = open[p];
        const std::optional<Vec2> velocity = velocities[p] ? velocities[p] : usualNear(p, places, velocities);
        const Vec2 step = (frame.time - last.time) * velocity.value_or(Vec2{});
        expected.push_back(places[p] + step + drift);
        doubts.push_back((velocities[p] ? 0.17 : 0.3) + 0.15 * length(step) / last.body.length);
    }
    const Vec2 jolt = commonShift(expected, frame.bodies, 3);
    for (Vec2& place : expected) place += jolt;
    drift += jolt;
    const auto costsFor = [&] {
        std::vector<double> costs;
        for (std::size_t p = 0; p < open.size(); ++p)
            for (const Body& body : frame.bodies) {
                const Vec2 miss = body.centre - expected[p];
                const Body& last = open[p].body;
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

} // namespace

std::vector<std::uint32_t> linkBodies(std::span<const FrameBodies> frames) {
    std::vector<std::uint32_t> ids;
    std::vector<Piece> open;
    std::uint32_t count = 0;
    Vec2 drift;
    for (const FrameBodies& frame : frames) {
        const auto taken = continuations(open, frame, drift);
        std::vector<const Piece*> owners(frame.bodies.size());
        for (std::size_t p = 0; p < open.size(); ++p)
            if (taken[p]) owners[*taken[p]] = &open[p];
        std::vector<Piece> now;
        now.reserve(owners.size());
        for (std::size_t b = 0; b < owners.size(); ++b) {
            Piece& piece =
                now.emplace_back(Piece{owners[b] != nullptr ? owners[b]->id : count++, frame.time, frame.bodies[b]});
            piece.body.centre -= drift;
            ids.push_back(piece.id);
            if (owners[b] == nullptr) continue;
            const Vec2 seen = (piece.body.centre - owners[b]->body.centre) / (frame.time - owners[b]->time);
            piece.velocity = 0.4 * seen + 0.6 * owners[b]->velocity.value_or(seen);
        }
        open = std::move(now);
    }
    return ids;
}

} // namespace drover
