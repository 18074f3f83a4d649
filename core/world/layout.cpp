#include "core/world/layout.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/toml_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

void requireRow(bool fits, std::string_view key, const Rows& rows, std::size_t row, std::string_view wanted) {
    if (fits) return;
    const std::string found = toToml(Rows{rows[row]});
    throw Error(fmt::format("Entry {} of field.{} is {}, but must be {}.", row + 1, key,
                            inQuotes(found.substr(1, found.size() - 2)), wanted));
}

bool isArea(const std::vector<double>& row) {
    if (row.size() < 4 || row.size() % 2 != 0) return false;
    const Outline area = areaOf(row);
    return encloses(area, pointInside(area));
}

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

} // namespace

Outline areaOf(std::span<const double> row) {
    if (row.size() != 4) return outlineOf(row);
    return {{row[0], row[1]}, {row[2], row[1]}, {row[2], row[3]}, {row[0], row[3]}};
}

Layout Layout::of(const Rows& obstacles, const Rows& fences, const Rows& pens, const Rows& gates) {
    std::size_t corners = 0;
    for (const Rows* rows : {&obstacles, &fences, &pens, &gates})
        for (const auto& row : *rows) corners += row.size() / 2;
    if (corners > mostBarriers)
        throw Error(fmt::format("The field's obstacles, fences, pens and gates have {} points, over the limit of {}.",
                                withCommas(corners), mostBarriers));

    Layout layout;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const auto& row = obstacles[i];
        requireRow(row.size() == 3 ? row[2] > 0 : isArea(row), "obstacles", obstacles, i,
                   "[x, y, radius], or the corners of an area as [x, y, x, y, …]");
        if (row.size() == 3)
            layout.rounds.push_back({{row[0], row[1]}, row[2]});
        else
            layout.polygons.push_back(areaOf(row));
    }
    for (std::size_t i = 0; i < fences.size(); ++i) {
        requireRow(fences[i].size() >= 4 && fences[i].size() % 2 == 0, "fences", fences, i,
                   "two or more posts as [x, y, x, y, …]");
        layout.fences.push_back(outlineOf(fences[i]));
    }
    for (std::size_t i = 0; i < pens.size(); ++i) {
        requireRow(isArea(pens[i]), "pens", pens, i,
                   "two opposite corners of an area, or all of them, as [x, y, x, y, …]");
        layout.pens.push_back(areaOf(pens[i]));
    }
    for (std::size_t i = 0; i < gates.size(); ++i) {
        requireRow(gates[i].size() == 3 && gates[i][2] > 0, "gates", gates, i, "[x, y, width]");
        layout.gates.push_back({{gates[i][0], gates[i][1]}, gates[i][2] / 2});
    }
    return layout;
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
