#include "core/herds/beyond_recording.h"

namespace drover {
namespace {

/// The way to the middle of the gate that leads most directly from `at` to `to`; none if no gate is in sight of both.
std::optional<Vec2> wayToAGate(const Field& field, Vec2 at, Vec2 to) {
    std::optional<Vec2> best;
    double least = infinity;
    for (const Circle& gate : field.layout().gates) {
        const Vec2 way = field.offset(at, gate.centre);
        const double whole = length(way) + length(field.offset(gate.centre, to));
        if (whole >= least || !field.isClear(at, gate.centre) || !field.isClear(gate.centre, to)) continue;
        least = whole;
        best = way;
    }
    return best;
}

} // namespace

LargerHerd::LargerHerd(const View& view, const NetworkHerdSettings& seen)
    : view_(view), seen_(seen),
      wider_(std::sqrt(std::max(1.0, static_cast<double>(view.herd.size()) / seen.seenCount))) {
    for (const Dog& dog : view.dogs) {
        Vec2 nearest{infinity, infinity};
        for (std::size_t i = 0; i < view.herd.size(); ++i)
            if (const Vec2 offset = view.field.offset(dog.position, view.herd.position(i));
                lengthSquared(offset) < lengthSquared(nearest))
                nearest = offset;
        nearestToDogs_.push_back(dog.position + nearest);
    }
}

Vec2 LargerHerd::pullAt(Vec2 point) const {
    if (!view_.field.layout().arena.empty()) return {};
    const Vec2 toCentre = view_.field.offset(point, view_.shape.centre);
    // A disc that is evenly filled reaches √2 times its root mean square radius.
    const double edge = wider_ * std::numbers::sqrt2 * seen_.seenRadius;
    const auto beyond = [&](double reach, double most) {
        return std::clamp((length(toCentre) - reach) / edge, 0.0, most);
    };
    const double pull = std::max(beyond(std::max(seen_.seenReach, edge), 1), (1 - 1 / wider_) * 2 * beyond(edge, 2));
    return pull > 0 ? pull * unit(byTheGate(view_.field, point, toCentre)) : Vec2{};
}

Vec2 LargerHerd::toDog(Vec2 point, std::size_t dog) const {
    return view_.field.offset(point, view_.dogs[dog].position) -
           (1 - 1 / wider_) * view_.field.offset(point, nearestToDogs_[dog]);
}

Vec2 byTheGate(const Field& field, Vec2 at, Vec2 offset) {
    if (field.layout().gates.empty() || field.isClear(at, at + offset)) return offset;
    const std::optional<Vec2> way = wayToAGate(field, at, at + offset);
    return way ? (length(*way) + length(offset - *way)) * unit(*way) : offset;
}

Vec2 alongFences(const Field& field, Vec2 at, Vec2 step, double spacing, double usualStep) {
    const double room = 3 * spacing;
    const Vec2 ahead = at + (room + 4 * length(step)) * unit(step);
    if (!field.layout().gates.empty() && !field.isClear(at, ahead) && !field.layout().isInPen(at))
        if (const std::optional<Vec2> way = wayToAGate(field, at, ahead); way && dot(unit(*way), unit(step)) > -0.3)
            step = length(step) * unit(unit(step) + unit(*way));
    const Vec2 push = atMost(field.push(at, room), 1);
    return step + (std::max(0.0, -dot(step, unit(push))) + 0.3 * usualStep) * push;
}

} // namespace drover
