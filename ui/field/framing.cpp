#include "ui/field/framing.h"

#include "core/space/centroid.h"

#include <QObject>

namespace drover {
namespace {

Vec2 centreOfHerd(const Snapshot& moment, Vec2 period) {
    std::vector<Vec2> positions(moment.herd.size());
    std::ranges::transform(moment.herd, positions.begin(), &Snapshot::Sheep::position);
    return centroidOf(positions, period);
}

Pointer pointerTo(Vec2 place, const Camera& camera, const QString& words, bool toDog) {
    const Vec2 way = unit(place - camera.centre);
    const Vec2 room{camera.viewport.width() / 2 - 4, camera.viewport.height() / 2 - 4};
    const double reach = 1 / std::max(std::abs(way.x) / room.x, std::abs(way.y) / room.y);
    return {camera.toPixel(camera.centre + reach / camera.zoom * way), way, words, toDog};
}

} // namespace

double zoomToFit(const Backdrop& backdrop, bool follow, QSizeF viewport) {
    const Vec2 wanted = follow ? Vec2{backdrop.closeUp, backdrop.closeUp} : 1.06 * backdrop.size;
    return std::min(viewport.width() / wanted.x, viewport.height() / wanted.y);
}

Vec2 centreToFollow(const Snapshot& moment, Vec2 period, const Camera& camera) {
    if (moment.herd.empty()) return camera.centre;
    const Vec2 herd = centreOfHerd(moment, period);
    if (moment.dogs.empty()) return herd;
    const auto offsetOf = [&](const Dog& dog) { return shortest(dog.position - herd, period); };
    const Vec2 offset =
        offsetOf(std::ranges::min(moment.dogs, {}, [&](const Dog& dog) { return length(offsetOf(dog)); }));
    Vec2 squares;
    for (const Snapshot::Sheep& one : moment.herd) {
        const Vec2 own = shortest(one.position - herd, period);
        squares += Vec2{square(own.x), square(own.y)} / static_cast<double>(moment.herd.size());
    }
    const auto spare = [&](double pixels, double variance) {
        const double side = pixels / camera.zoom;
        return std::clamp(0.44 * side - 2.2 * std::sqrt(variance), 0.0, 0.25 * side);
    };
    const Vec2 most{spare(camera.viewport.width(), squares.x), spare(camera.viewport.height(), squares.y)};
    return herd + Vec2{std::clamp(0.4 * offset.x, -most.x, most.x), std::clamp(0.4 * offset.y, -most.y, most.y)};
}

std::vector<Pointer> pointersOf(const Scene& scene, const Backdrop& backdrop, const Camera& camera) {
    constexpr std::size_t mostPointers = 3;
    const Snapshot& moment = scene.moment;
    const auto isSeen = [&](const auto& one) {
        return QRectF({}, camera.viewport).contains(camera.toPixel(one.position));
    };
    const bool seesHerd = std::ranges::any_of(moment.herd, isSeen);
    if (moment.herd.empty() || (seesHerd && std::ranges::all_of(moment.dogs, isSeen))) return {};
    const Vec2 herd = centreOfHerd(moment, backdrop.period);
    if (!seesHerd) return {pointerTo(herd, camera, QObject::tr("herd"), false)};
    std::vector<Pointer> pointers;
    for (const Dog& dog : moment.dogs) {
        if (isSeen(dog) || pointers.size() == mostPointers) continue;
        const QString distance = QString::fromStdString(backdrop.units.lengthInWords(length(dog.position - herd), 2));
        pointers.push_back(pointerTo(dog.position, camera, QObject::tr("dog, %1").arg(distance), true));
    }
    return pointers;
}

} // namespace drover
