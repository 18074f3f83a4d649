#include "core/dogs/ground_map.h"

#include <algorithm>

namespace drover {
namespace {

constexpr std::size_t mostPlaces = 200'000; // an open field has no end

double cellFor(const Field& field, double radius) {
    double cell = radius / 3;
    for (const Circle& gate : field.layout().gates) cell = std::min(cell, gate.radius / 2);
    return cell;
}

} // namespace

GroundMap::GroundMap(Field field, const GoalSettings& goal, double radius, double berth)
    : field_(std::move(field)), radius_(radius), berth_(berth), cell_(cellFor(field_, radius)),
      forCentres_(field_.narrowedBy(0.75 * cell_)), goal_(goal, field_, berth) {}

GroundMap::Place GroundMap::at(Vec2 point) {
    if (places_.size() > mostPlaces) places_.clear();
    const Vec2 index{std::floor(point.x / cell_), std::floor(point.y / cell_)};
    const Vec2 middle = cell_ * (index + Vec2{0.5, 0.5});
    const auto key = static_cast<std::int64_t>(index.x) * (std::int64_t{1} << 31) + static_cast<std::int64_t>(index.y);
    const auto [entry, isNew] = places_.try_emplace(key);
    if (isNew) {
        const Leg leg = goal_.legFrom(middle, field_);
        entry->second = {std::min(leg.length, 10 * length(field_.size())), unit(leg.offset),
                         field_.push(middle, 0.6 * radius_)};
        if (const Wall wall = field_.wallsNear(middle, 4 * radius_)[0]; field_.period() == Vec2{})
            entry->second.room = std::max(0.0, std::min(wall.gap, 4 * radius_) - 1.5 * cell_);
        for (const Circle& gate : field_.layout().gates)
            entry->second.narrow =
                std::max(entry->second.narrow, 1 - length(field_.offset(middle, gate.centre)) / (3.2 * radius_));
    }
    Place place = entry->second;
    place.left -= dot(place.way, point - middle);
    return place;
}

} // namespace drover
