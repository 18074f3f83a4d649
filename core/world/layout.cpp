#include "core/world/layout.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

/// What is left of `rail` outside `gate`.
void addOutside(const Segment& rail, const Circle& gate, std::vector<Segment>& left) {
    if (rail.distanceTo(gate.centre) >= gate.radius) {
        left.push_back(rail);
        return;
    }
    const Vec2 along = unit(rail.to - rail.from);
    const double middle = dot(gate.centre - rail.from, along);
    const double half = std::sqrt(std::max(0.0, square(gate.radius) - square(cross(along, gate.centre - rail.from))));
    if (middle - half > 0) left.push_back({rail.from, rail.from + (middle - half) * along});
    if (middle + half < length(rail.to - rail.from)) left.push_back({rail.from + (middle + half) * along, rail.to});
}

std::vector<Outline*> outlinesOf(Layout& layout) {
    std::vector<Outline*> all;
    if (!layout.arena.empty()) all.push_back(&layout.arena);
    for (std::vector<Outline>* kind : {&layout.polygons, &layout.fences, &layout.pens})
        for (Outline& outline : *kind) all.push_back(&outline);
    return all;
}

/// No outline counts for more than `mostEach`.
std::size_t pointsOf(Layout& layout, std::size_t mostEach = SIZE_MAX) {
    std::size_t points = layout.rounds.size() + layout.gates.size();
    for (const Outline* outline : outlinesOf(layout)) points += std::min(outline->size(), mostEach);
    return points;
}

/// Douglas and Peucker (1973). It keeps both ends. Boost 1.74 has it, but that does not compile under Clang 22.
Outline simplifiedTo(double tolerance, const Outline& line) {
    if (line.size() < 3) return line;
    Outline kept{line.front()};
    std::size_t from = 0;
    for (std::vector ends{line.size() - 1}; !ends.empty();) {
        const Segment chord{line[from], line[ends.back()]};
        std::size_t farthest = from;
        double widest = tolerance;
        for (std::size_t i = from + 1; i < ends.back(); ++i)
            if (const double gap = chord.distanceTo(line[i]); gap > widest) {
                widest = gap;
                farthest = i;
            }
        if (farthest != from) {
            ends.push_back(farthest);
            continue;
        }
        from = ends.back();
        ends.pop_back();
        kept.push_back(line[from]);
    }
    return kept;
}

} // namespace

Layout Layout::of(Outline arena, std::span<const Obstacle> obstacles, std::span<const Polyline> fences,
                  std::span<const Area> pens, std::span<const Gate> gates) {
    Layout layout{std::move(arena)};
    for (const Obstacle& obstacle : obstacles)
        if (const auto* area = std::get_if<Area>(&obstacle))
            layout.polygons.push_back(area->outline());
        else
            layout.rounds.push_back(std::get<Circle>(obstacle));
    for (const Polyline& fence : fences) layout.fences.push_back(fence.corners);
    for (const Area& pen : pens) layout.pens.push_back(pen.outline());
    for (const Gate& gate : gates) layout.gates.push_back({gate.centre, gate.width / 2});
    if (pointsOf(layout) > mostPoints)
        throw Error(
            fmt::format("The field's arena, obstacles, fences, pens and gates have {} points, over the limit of {}.",
                        withCommas(pointsOf(layout)), withCommas(mostPoints)));
    if (pointsOf(layout, 2) > mostCorners)
        throw Error(fmt::format("The field has too many things on it. The limit is {} round obstacles and gates, and "
                                "any other shape counts for two.",
                                mostCorners));
    return layout;
}

Layout Layout::simplified() const {
    Layout coarse = *this;
    // The tolerance doubles from a millimetre. At worst it leaves two ends of each.
    for (int round = 0; pointsOf(coarse) > mostCorners; ++round)
        for (Outline* outline : outlinesOf(coarse)) *outline = simplifiedTo(std::ldexp(1e-3, round), *outline);
    return coarse;
}

std::vector<Segment> Layout::rails() const {
    std::vector<Segment> rails;
    for (const Outline& fence : fences) std::ranges::copy(sidesOf(fence, false), std::back_inserter(rails));
    for (const Outline& pen : pens) std::ranges::copy(sidesOf(pen, true), std::back_inserter(rails));
    for (const Circle& gate : gates) {
        std::vector<Segment> left;
        for (const Segment& rail : rails) addOutside(rail, gate, left);
        rails = std::move(left);
    }
    return rails;
}

std::vector<Barrier> Layout::barriers() const {
    std::vector<Barrier> all;
    for (const Segment& rail : rails()) all.push_back({rail});
    for (const Segment& side : sidesOf(arena, true)) all.push_back({side});
    for (const Outline& polygon : polygons)
        for (const Segment& side : sidesOf(polygon, true)) all.push_back({side});
    for (const Circle& round : rounds) all.push_back({{round.centre, round.centre}, round.radius});
    return all;
}

bool Layout::isInObstacle(Vec2 point) const {
    return std::ranges::any_of(rounds,
                               [&](const Circle& round) { return length(point - round.centre) < round.radius; }) ||
           std::ranges::any_of(polygons, [&](const Outline& polygon) { return encloses(polygon, point); });
}

bool Layout::isInPen(Vec2 point) const {
    return std::ranges::any_of(pens, [&](const Outline& pen) { return encloses(pen, point); });
}

} // namespace drover
