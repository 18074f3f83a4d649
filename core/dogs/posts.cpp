#include "core/dogs/posts.h"

#include <algorithm>

namespace drover {

Posts::Posts(const Outlook& outlook) : o_(outlook) {
    constexpr double inwardWeight = 0.35; // a wing is pushed in towards the flock, as well as along its way
    const Field& field = o_.view.field;
    const Vec2 middle = o_.herd.middleOf(o_.herd.clumps, field);
    for (std::size_t c = 0; c < o_.herd.clumps.size(); ++c) {
        const Clump& clump = o_.herd.clumps[c];
        const Vec2 inward =
            o_.herd.seesFlock[c] ? atMost(field.offset(clump.centre, middle) / o_.map.radius(), 2) : Vec2{};
        // A herd turns slowly, so the dogs go to the outside of a bend before it gets there.
        const Vec2 ahead = o_.map.move(clump.place, clump.centre, 1.6 * o_.map.radius() * clump.place.way);
        const Vec2 turn = o_.map.at(ahead).way - clump.heading;
        rearward_.push_back(-unit(clump.place.way + inwardWeight * inward + 0.8 * turn, clump.heading));
        const Vec2 post = clump.centre + posts_.emplace_back(behind(c, 0, o_.room));
        std::optional<Routes::Destination> ways;
        for (const Dog& dog : o_.view.dogs) {
            Leg& detour = detours_.emplace_back();
            if (field.isClear(dog.position, post)) continue;
            if (!ways) ways = o_.view.routes.to(field, {post});
            detour = o_.view.routes.from(field, dog.position, *ways);
        }
    }
}

Vec2 Posts::behind(std::size_t clump, double aside, double room) const {
    const Field& field = o_.view.field;
    const HerdSketch::Clumps& clumps = o_.herd.clumps;
    const Vec2 outward = turned(rearward_[clump], aside);
    double distance = 0;
    for (std::size_t other = 0; other < clumps.size(); ++other) {
        const Vec2 offset = field.offset(clumps[clump].centre, clumps[other].centre);
        const double depth = square(clumps[other].radius + room) - square(cross(offset, outward));
        if (depth > 0 && o_.herd.groupOf[other] == o_.herd.groupOf[clump])
            distance = std::max(distance, dot(offset, outward) + std::sqrt(depth));
    }
    return field.offset(clumps[clump].centre, field.move(clumps[clump].centre, distance * outward));
}

double Posts::wayTo(std::size_t dog, Vec2 at, std::size_t clump, Vec2 centre) const {
    const Field& field = o_.view.field;
    const Vec2 post = centre + posts_[clump];
    if (field.isClear(at, post) || field.isClear(at, centre)) return length(field.offset(at, post));
    // A new route for every course would be too slow, so the way is taken by the first corner of the one at the start.
    const Leg& leg = detour(dog, clump);
    const Vec2 corner = o_.view.dogs[dog].position + leg.offset;
    const Vec2 past = field.offset(corner, at);
    if (std::isinf(leg.length)) return length(past) + length(field.offset(corner, post));
    const double rest = leg.length - length(leg.offset);
    const bool isRound = field.isClear(corner, at) && dot(unit(past), leg.onward) > 0.7;
    return isRound ? std::abs(rest - length(past)) : rest + length(past);
}

} // namespace drover
