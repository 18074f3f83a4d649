#include "analysis/import/tables/wide_layout.h"

#include "analysis/import/tables/pose.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

namespace drover {

namespace {

constexpr std::string_view nameSeparators = "_. -:";

/// "Dolly" for "Dolly_x", "x.Dolly" and "x Dolly"; "3" for "x3" and "3x". Empty if `axis` is not marked off at an end.
std::string_view ownerOf(std::string_view heading, std::string_view axis) {
    const std::string text = lowered(heading);
    const auto marksOff = [&](char c) {
        return nameSeparators.find(c) != std::string_view::npos || (c >= '0' && c <= '9');
    };
    if (text.size() <= axis.size()) return {};
    if (text.ends_with(axis) && marksOff(text[text.size() - axis.size() - 1]))
        heading.remove_suffix(axis.size());
    else if (text.starts_with(axis) && marksOff(text[axis.size()]))
        heading.remove_prefix(axis.size());
    else
        return {};
    heading.remove_prefix(std::min(heading.find_first_not_of(nameSeparators), heading.size()));
    return heading.substr(0, heading.find_last_not_of(nameSeparators) + 1);
}

/// "Arena0_Ind3" is the animal "Ind3" of "Arena0".
void findArenas(WideLayout& layout) {
    for (PointColumns& point : layout.points) {
        const std::size_t digits = point.id.find_first_of("0123456789");
        const std::size_t end = point.id.find_first_not_of("0123456789", digits);
        const std::size_t rest = point.id.find_first_not_of(nameSeparators, end);
        if (rest == std::string::npos ||
            !isAmong(parseHeading(point.id.substr(0, digits)).name, "arena tank video trial"))
            continue;
        point.arena = point.id.substr(0, end);
        point.id.erase(0, rest);
    }
}

/// "ewe1_nose" and "nose_1" are parts of an animal, and "nose" alone of the only one.
void findBodyParts(WideLayout& layout) {
    enum class Animal : std::uint8_t { first, last, none };
    for (const Animal place : {Animal::first, Animal::last, Animal::none}) {
        std::vector<PointColumns> points = layout.points;
        std::vector<std::string> parts;
        std::set<std::pair<std::string, std::string>> animals;
        for (PointColumns& point : points) {
            const std::size_t gap =
                place == Animal::first ? point.id.find_first_of(nameSeparators) : point.id.find_last_of(nameSeparators);
            std::string part = std::exchange(point.id, "1");
            if (place != Animal::none && gap != std::string::npos) {
                point.id = place == Animal::first ? part.substr(0, gap) : part.substr(gap + 1);
                part = place == Animal::first ? part.substr(gap + 1) : part.substr(0, gap);
            }
            point.part = placeIn(parts, part);
            animals.emplace(point.arena, point.id);
        }
        const auto isPartOrSide = [](const auto& animal) {
            return isBodyPart(animal.second) || isAmong(lowered(animal.second), "left right l r");
        };
        if (parts.size() < 2 || animals.size() * parts.size() != points.size() ||
            std::ranges::any_of(animals, isPartOrSide) ||
            std::ranges::none_of(parts, [](const std::string& part) { return isBodyPart(part) || part == "part0"; }))
            continue;
        std::ranges::stable_sort(points, {}, [](const PointColumns& point) { return std::tie(point.arena, point.id); });
        layout.points = std::move(points);
        layout.parts = std::move(parts);
        return;
    }
}

WideLayout layoutOf(std::span<const std::string_view> cells) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 13> axes{{{"vx", 2},
                                                                             {"vy", 3},
                                                                             {"x", 0},
                                                                             {"y", 1},
                                                                             {"lon", 0},
                                                                             {"lat", 1},
                                                                             {"longitude", 0},
                                                                             {"latitude", 1},
                                                                             {"likelihood", 4},
                                                                             {"confidence", 4},
                                                                             {"conf", 4},
                                                                             {"score", 4},
                                                                             {"p", 4}}};
    WideLayout layout{headingsOf(cells)};
    std::map<std::string, std::size_t> numbers;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        for (const auto& [axis, slot] : axes) {
            const std::string_view owner = ownerOf(withoutUnit(cells[column]), axis);
            if (owner.empty()) continue;
            const auto [entry, added] = numbers.try_emplace(lowered(owner), layout.points.size());
            if (added) layout.points.push_back({std::string(owner)});
            std::size_t& taken = layout.points[entry->second].at[slot];
            if (taken != absentColumn)
                layout.problem =
                    fmt::format("columns {} and {} are both {}.", taken + 1, column + 1, inQuotes(cells[column]));
            taken = column;
            layout.geographic = layout.geographic || (axis.size() > 2 && slot < 2);
            break;
        }
    }
    std::erase_if(layout.points, [&](const PointColumns& animal) {
        if ((animal.at[0] == absentColumn) != (animal.at[1] == absentColumn))
            layout.problem = fmt::format("there is a column {}, but none for its other coordinate.",
                                         inQuotes(cells[std::min(animal.at[0], animal.at[1])]));
        return animal.at[0] == absentColumn || animal.at[1] == absentColumn;
    });
    findArenas(layout);
    findBodyParts(layout);
    return layout;
}

} // namespace

std::optional<WideLayout> seekLayout(TextRows& rows) {
    WideLayout layout;
    const bool found = seekHeader(rows, [&](std::span<const std::string_view> cells, std::size_t /*line*/) {
        layout = layoutOf(cells);
        return !layout.points.empty();
    });
    return found ? std::optional(std::move(layout)) : std::nullopt;
}

} // namespace drover
