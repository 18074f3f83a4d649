#include "core/world/copses.h"

#include <algorithm>
#include <utility>

namespace drover {
namespace {

/// Moves the last of `trees`, and all that are joined to it by gaps narrower than a radius, into a group.
std::vector<Circle> takeGroup(std::vector<Circle>& trees, const Field& field) {
    std::vector<Circle> group{trees.back()};
    trees.pop_back();
    for (std::size_t next = 0; next < group.size(); ++next) {
        const auto joined = std::ranges::partition(trees, [&, member = group[next]](const Circle& tree) {
            return length(field.offset(member.centre, tree.centre)) - member.radius - tree.radius >=
                   std::min(member.radius, tree.radius);
        });
        group.insert(group.end(), joined.begin(), joined.end());
        trees.erase(joined.begin(), joined.end());
    }
    return group;
}

double spanOf(const std::vector<Circle>& group, const Field& field) {
    Range east = Range::none();
    Range north = Range::none();
    for (const Circle& tree : group) {
        const Vec2 at = field.offset(group[0].centre, tree.centre);
        for (const double side : {-tree.radius, tree.radius}) {
            east.include(at.x + side);
            north.include(at.y + side);
        }
    }
    return length({east.size(), north.size()});
}

} // namespace

Copses Copses::in(const Field& field) {
    Copses copses{field.layout()};
    if (copses.others.rounds.size() <= mostLoneTrees) return copses;
    std::vector<Circle> trees = std::exchange(copses.others.rounds, {});
    const Barriers straight(copses.others.barriers(), field.barriers().skin(), field.period());
    const auto standsFree = [&](const Circle& tree) {
        const Vec2 at = wrapped(tree.centre, field.period());
        const double room = 2 * tree.radius;
        return field.pushOfWalls(at, room) == Vec2{} && straight.clearance({at, at}, room) >= room;
    };
    while (!trees.empty()) {
        const std::vector<Circle> group = takeGroup(trees, field);
        const double span = spanOf(group, field);
        if (span < std::min(field.size().x, field.size().y) / 10 && std::ranges::all_of(group, standsFree))
            copses.widest = std::max(copses.widest, span);
        else
            copses.others.rounds.insert(copses.others.rounds.end(), group.begin(), group.end());
    }
    return copses;
}

} // namespace drover
