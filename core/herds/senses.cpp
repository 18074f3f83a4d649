#include "core/herds/senses.h"

#include <algorithm>

namespace drover {

Threat withMemory(const View& view, std::size_t slot, const Threat& now, HerdState& next) {
    const double memory = view.temperament.fearMemory;
    const double lingering = memory > 0 ? view.herd.fear(slot) * std::exp(-view.dt / memory) : 0;
    Threat threat = now;
    if (lingering > now.fear && lingering > 1e-4) {
        threat.fear = lingering;
        if (now.away == Vec2{}) threat.away = view.herd.escape(slot);
    }
    next.setFear(slot, threat.fear);
    next.setEscape(slot, threat.away);
    return threat;
}

Threat threatWithin(const View& view, std::size_t slot, double range) {
    range /= view.herd.boldness(slot);
    Threat threat;
    double nearest = infinity;
    for (const Dog& dog : view.dogs) {
        const Vec2 away = view.field.offset(dog.position, view.herd.position(slot));
        const double distance = length(away);
        if (distance >= range) continue;
        threat.fear = 1;
        threat.away += unit(away) / (distance + 1e-3 * range);
        if (distance < nearest) threat.dog = &dog;
        nearest = std::min(nearest, distance);
    }
    threat.away = unit(threat.away);
    return threat;
}

Vec2 awayFrom(const View& view, std::size_t slot, const Neighbour& other) {
    if (other.distanceSquared > 0) return -unit(other.offset);
    const double own = view.herd.id(slot);
    const double others = view.herd.id(other.slot);
    return (own < others ? 1 : -1) * direction(own + others);
}

std::optional<Vec2> awayFromCrowd(const View& view, std::size_t slot, double distance) {
    std::optional<Vec2> sum;
    view.neighbours.forEachWithin(
        slot, distance, [&](const Neighbour& other) { sum = sum.value_or(Vec2{}) + awayFrom(view, slot, other); });
    return sum ? std::optional(unit(*sum)) : std::nullopt;
}

} // namespace drover
