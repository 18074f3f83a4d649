#include "analysis/import/tables/wide_table.h"

#include "analysis/import/tables/time_column.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace drover {

namespace {

/// The columns of one animal: x, y, vx, vy; or longitude and latitude.
struct AnimalColumns {
    std::string id;
    std::array<std::size_t, 4> at{absentColumn, absentColumn, absentColumn, absentColumn};
};

struct WideLayout {
    std::vector<Heading> headings;
    std::vector<AnimalColumns> animals;
    bool geographic = false;
    std::string problem;
};

/// "Dolly" for "Dolly_x", "x.Dolly" and "x Dolly"; "3" for "x3" and "3x". Empty if `axis` is not marked off at an end.
std::string_view ownerOf(std::string_view heading, std::string_view axis) {
    constexpr std::string_view separators = "_. -:";
    const std::string text = lowered(heading);
    const auto marksOff = [&](char c) {
        return separators.find(c) != std::string_view::npos || (c >= '0' && c <= '9');
    };
    if (text.size() <= axis.size()) return {};
    if (text.ends_with(axis) && marksOff(text[text.size() - axis.size() - 1]))
        heading.remove_suffix(axis.size());
    else if (text.starts_with(axis) && marksOff(text[axis.size()]))
        heading.remove_prefix(axis.size());
    else
        return {};
    heading.remove_prefix(std::min(heading.find_first_not_of(separators), heading.size()));
    return heading.substr(0, heading.find_last_not_of(separators) + 1);
}

WideLayout layoutOf(std::span<const std::string_view> cells) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 8> axes{
        {{"vx", 2}, {"vy", 3}, {"x", 0}, {"y", 1}, {"lon", 0}, {"lat", 1}, {"longitude", 0}, {"latitude", 1}}};
    WideLayout layout{headingsOf(cells)};
    std::map<std::string, std::size_t> numbers;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        for (const auto& [axis, slot] : axes) {
            const std::string_view owner = ownerOf(withoutUnit(cells[column]), axis);
            if (owner.empty()) continue;
            const auto [entry, added] = numbers.try_emplace(lowered(owner), layout.animals.size());
            if (added) layout.animals.push_back({std::string(owner)});
            std::size_t& taken = layout.animals[entry->second].at[slot];
            if (taken != absentColumn)
                layout.problem =
                    fmt::format("columns {} and {} are both {}.", taken + 1, column + 1, inQuotes(cells[column]));
            taken = column;
            layout.geographic = layout.geographic || axis.size() > 2;
            break;
        }
    }
    std::erase_if(layout.animals, [&](const AnimalColumns& animal) {
        if ((animal.at[0] == absentColumn) != (animal.at[1] == absentColumn))
            layout.problem = fmt::format("there is a column {}, but none for its other coordinate.",
                                         inQuotes(cells[std::min(animal.at[0], animal.at[1])]));
        return animal.at[0] == absentColumn || animal.at[1] == absentColumn;
    });
    return layout;
}

std::optional<WideLayout> seekLayout(TextRows& rows) {
    WideLayout layout;
    const bool found = seekHeader(rows, [&](std::span<const std::string_view> cells, std::size_t /*line*/) {
        layout = layoutOf(cells);
        return !layout.animals.empty();
    });
    return found ? std::optional(std::move(layout)) : std::nullopt;
}

} // namespace

bool hasWideHeader(std::string_view text) {
    TextRows rows(text);
    const std::optional<WideLayout> layout = seekLayout(rows);
    if (!layout) return false;
    const ColumnMap others(layout->headings, "");
    // "pos_x, pos_y" or "x1, y1, x2, y2" beside an id are one animal's point or box.
    return !others.has(Column::id) && !others.has(Column::x) && !others.has(Column::lat);
}

Recording readWideTable(std::string_view text, bool rowsAreFrames, const ImportSettings& settings, Progress& progress) {
    TextRows rows(text);
    const std::optional<WideLayout> layout = seekLayout(rows);
    if (!layout) throw Error("there is no header with pairs of columns such as x1, y1.");
    if (!layout->problem.empty()) throw Error(fmt::format("line {}: {}", rows.line(), layout->problem));
    ColumnMap others(layout->headings, settings.columns);
    if (rowsAreFrames) others.drop(Column::t);
    std::vector<std::size_t> numeric;
    for (const AnimalColumns& animal : layout->animals)
        numeric.insert(numeric.end(), animal.at.begin(), animal.at.end());
    numeric.push_back(others.index(Column::t));
    TableReader table(rows, layout->headings, numeric, settings.decimal);
    const TimeColumns times(table, others, settings);
    const bool counts = !times.hasFrames() && !times.hasTimes();
    Collector collector(settings, times.hasFrames() || counts, times.hasTimes());
    Recording& recording = collector.recording();
    recording.conventions.geographic = layout->geographic;
    times.describe(table, recording);
    if (counts && !rowsAreFrames)
        recording.warnings.push_back(
            {"rows_as_frames",
             "The table has no column for the frame or the time, so each row is taken as the next frame.",
             "import.columns"});

    for (std::size_t count = 0; table.next(collector, progress); ++count) {
        Sighting row{.trial = table.name(others.index(Column::trial)),
                     .clip = table.name(others.index(Column::clip)),
                     .line = table.line()};
        const bool possible = times.read(table, row.at);
        if (counts) row.at.frame = static_cast<double>(count);
        for (const auto& [id, at] : layout->animals) {
            row.id = id;
            row.at.position = {table.number(at[0]), table.number(at[1])};
            row.at.velocity = {table.number(at[2]), table.number(at[3])};
            possible ? collector.add(row) : collector.leaveOut("an impossible time", row);
        }
    }
    std::string unit;

    for (const AnimalColumns& animal : layout->animals) {
        for (const std::size_t column : {animal.at[0], animal.at[1]}) {
            const std::string& own = table.heading(column).unit;
            if (!own.empty() && !unit.empty() && lowered(own) != lowered(unit))
                throw Error(fmt::format("columns are in {} and in {}, but they must share a unit.", inQuotes(unit),
                                        inQuotes(own)));
            if (!own.empty()) unit = own;
        }
    }
    return std::move(collector).finish(layout->geographic ? "m" : unit);
}

} // namespace drover
