#include "core/world/routes.h"

#include "core/world/copses.h"

#include <algorithm>
#include <numeric>

namespace drover {

namespace {

constexpr double tollInBerths = 6; // for a line that just touches a barrier
constexpr int waypointsRoundACircle = 10;

double costAmong(const Barriers& barriers, const Segment& line, double berth) {
    const double clearance = barriers.clearance(line, berth);
    if (clearance <= 0) return infinity;
    return length(line.to - line.from) + tollInBerths * berth * square(1 - clearance / berth);
}

} // namespace

Routes::Routes(const Field& field, double berth) : barriers_(field.barriers()), berth_(berth) {
    const Copses copses = Copses::in(field);
    const std::vector<Barrier> barriers = copses.others.simplified().barriers();
    widestCopse_ = copses.widest;
    if (widestCopse_ > 0) barriers_ = Barriers(copses.others.barriers(), barriers_.skin(), field.period());
    for (const Circle& gate : field.layout().gates) {
        const auto post =
            std::ranges::min_element(barriers, {}, [&](const Barrier& b) { return b.spine.distanceTo(gate.centre); });
        if (post == barriers.end() || !field.isFree(gate.centre)) continue;
        const Vec2 through = leftOf(unit(post->spine.to - post->spine.from));
        waypoints_.push_back(gate.centre);
        for (const double side : {-1.5, 1.5}) addWaypoint(field, gate.centre, side * through);
    }
    for (const Barrier& barrier : barriers) {
        const Vec2 along = unit(barrier.spine.to - barrier.spine.from);
        for (int i = 0; i < waypointsRoundACircle && barrier.radius > 0; ++i) {
            const Vec2 outward = direction(twoPi * i / waypointsRoundACircle);
            addWaypoint(field, barrier.spine.from + barrier.radius / std::cos(pi / waypointsRoundACircle) * outward,
                        outward);
        }
        if (barrier.radius > 0) continue;
        for (const Vec2 side : {leftOf(along), -leftOf(along)}) {
            addWaypoint(field, barrier.spine.to, along + side);
            addWaypoint(field, barrier.spine.from, side - along);
        }
    }
    // Between waypoints the simplified outline will do, so that a fence of thousands of points costs little more.
    const Barriers coarse(barriers, barriers_.skin(), field.period());
    const std::size_t count = waypoints_.size();
    costs_.resize(count * count);
    for (std::size_t a = 0; a < count; ++a)
        for (std::size_t b = 0; b < a; ++b)
            costs_[a * count + b] = costs_[b * count + a] =
                costAmong(coarse, field.line(waypoints_[a], waypoints_[b]), berth_);
}

/// A berth out from `anchor`, or less where that would come near something else.
void Routes::addWaypoint(const Field& field, Vec2 anchor, Vec2 outward) {
    for (const double share : {1.0, 0.4, 0.15, 0.05, 0.01}) {
        const double room = share * berth_;
        const Vec2 point = wrapped(anchor + room * outward, field.period());
        if (!field.isFree(point) || barriers_.clearance({point, point}, room) < 0.7 * room ||
            !isClear(field, point, anchor + 0.1 * room * outward))
            continue;
        const auto standsIn = [&](Vec2 other) {
            return length(field.offset(point, other)) < room / 3 && isClear(field, point, other);
        };
        if (std::ranges::none_of(waypoints_, standsIn)) waypoints_.push_back(point);
        return;
    }
}

double Routes::cost(const Field& field, Vec2 from, Vec2 to) const {
    return costAmong(barriers_, field.line(from, to), berth_);
}

Leg Routes::straightTo(const Field& field, Vec2 point, std::span<const Vec2> ends) const {
    Leg best;
    for (const Vec2 end : ends)
        if (const double price = cost(field, point, end); price < best.length)
            best = {field.offset(point, end), {}, price};
    return best;
}

Routes::Destination Routes::to(const Field& field, std::vector<Vec2> points) const {
    const std::size_t count = waypoints_.size();
    Destination destination{std::move(points), std::vector<Leg>(count)};
    std::vector<Leg>& legs = destination.fromWaypoint;
    for (std::size_t w = 0; w < count; ++w) legs[w] = straightTo(field, waypoints_[w], destination.points);

    // Dijkstra's algorithm, in the form that suits a dense graph.
    std::vector<std::size_t> open(count);
    std::iota(open.begin(), open.end(), 0);
    while (!open.empty()) {
        const auto nearest = std::ranges::min_element(open, {}, [&](std::size_t w) { return legs[w].length; });
        const std::size_t via = *nearest;
        open.erase(nearest);
        for (const std::size_t w : open)
            if (const double price = costs_[via * count + w] + legs[via].length; price < legs[w].length)
                legs[w] = {field.offset(waypoints_[w], waypoints_[via]), unit(legs[via].offset), price};
    }
    return destination;
}

Leg Routes::from(const Field& field, Vec2 point, const Destination& destination) const {
    Leg best = straightTo(field, point, destination.points);
    const Leg* beyond = nullptr;
    for (std::size_t w = 0; w < waypoints_.size(); ++w) {
        const Leg& rest = destination.fromWaypoint[w];
        const Vec2 offset = field.offset(point, waypoints_[w]);
        if (length(offset) + rest.length >= best.length) continue;
        if (const double price = cost(field, point, waypoints_[w]) + rest.length; price < best.length) {
            best = {offset, unit(rest.offset), price};
            beyond = &rest;
        }
    }
    // Near enough is good enough: a herd's centre never lands on a waypoint.
    if (beyond != nullptr && length(best.offset) < berth_ &&
        isClear(field, point, point + best.offset + beyond->offset))
        return {best.offset + beyond->offset, beyond->onward, best.length};
    return best;
}

Vec2 Routes::stepTowards(const Field& field, Vec2 start, Vec2 point) const {
    Vec2 step = field.offset(start, point);
    if (!isClear(field, start, point))
        if (const Leg leg = from(field, start, to(field, {point})); !std::isinf(leg.length)) step = leg.offset;
    if (widestCopse_ == 0) return step;
    const Vec2 ahead = atMost(step, widestCopse_ + berth_);
    for (int degrees = 0; degrees <= 120; degrees += 10)
        for (const double turn : {toRadians(degrees), -toRadians(degrees)})
            if (field.isClear(start, start + turned(ahead, turn))) return turned(step, turn);
    return step;
}

} // namespace drover
