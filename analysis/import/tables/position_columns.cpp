#include "analysis/import/tables/position_columns.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <map>

namespace drover {

namespace {

std::size_t columnHeaded(const ColumnMap& columns, std::string_view text) {
    const auto found = std::ranges::find(columns.headings(), text, &Heading::text);
    return found == columns.headings().end() ? absentColumn
                                             : static_cast<std::size_t>(found - columns.headings().begin());
}

} // namespace

PositionColumns::PositionColumns(const ColumnMap& columns)
    : columns_(columns), geographic_(columns.has(Column::lat) && !columns.has(Column::y)),
      x_(columns.index(geographic_ ? Column::lon : Column::x)),
      y_(columns.index(geographic_ ? Column::lat : Column::y)), eastWest_(columnHeaded(columns, "E/W")),
      northSouth_(columnHeaded(columns, "N/S")) {
    if (!columns.hasBox()) return;
    x_ = columns.index(Column::left);
    y_ = columns.index(Column::top);
}

Vec2 PositionColumns::read(const TableReader& table) const {
    if (geographic_) return {table.degrees(x_, eastWest_), table.degrees(y_, northSouth_)};
    const Vec2 point{table.number(x_), table.number(y_)};
    if (!columns_.hasBox()) return point;
    const auto pairOf = [&](Column a, Column b) {
        return Vec2{table.number(columns_.index(a)), table.number(columns_.index(b))};
    };
    if (columns_.has(Column::right)) return (point + pairOf(Column::right, Column::bottom)) / 2;
    const Vec2 size = pairOf(Column::width, Column::height);
    return size.x < 0 || size.y < 0 ? Vec2{missing, missing} : point + size / 2;
}

void PositionColumns::warnOfDegrees(Recording& recording) const {
    const Tracks& tracks = recording.tracks;
    const std::string unit = lowered(tracks.units.length);
    const bool saysSo = unit.starts_with("deg") || unit == "°";
    if (geographic_ || columns_.hasBox() || tracks.simulated ||
        !(saysSo || unit == unknownLengthUnit || metresIn(unit)))
        return;
    const auto middleOf = [&](double Vec2::* axis) {
        std::vector<double> some; // the stride is prime, so that it does not fall in with the number of animals
        for (std::size_t row = 0; row < tracks.position.size(); row += tracks.position.size() > 1'000'000 ? 101 : 1)
            some.push_back(tracks.position[row].*axis);
        return Range{quantile(some, 0.05), quantile(some, 0.95)};
    };
    if (!saysSo && length(tracks.position[0]) > 400) return;
    const Range east = middleOf(&Vec2::x);
    const Range north = middleOf(&Vec2::y);
    // A herd covers far less than a degree, far from the place where both are zero.
    const double extent = std::max(east.size(), north.size());
    const double distance = length({east.low, north.low});
    const bool fits = std::abs(east.low) <= 360 && std::abs(north.low) <= 180 && distance > 2 && extent > 0 &&
                      extent < (recording.conventions.calendarTime ? std::min(5.0, 0.2 * distance) : 0.004 * distance);
    if (!saysSo && !fits) return;
    const bool swapped = std::abs(north.low) > 90;
    recording.warnings.push_back(
        {warning::looksLikeDegrees,
         fmt::format("The columns {} and {} look like degrees on the globe, since they stay near {} and {}. If they "
                     "are, give --columns lon={},lat={}.",
                     inQuotes(columns_.headings()[x_].text), inQuotes(columns_.headings()[y_].text), rounded(east.low),
                     rounded(north.low), columns_.wordFor(swapped ? y_ : x_), columns_.wordFor(swapped ? x_ : y_)),
         "import.columns"});
}

std::optional<Warning> tellCornersFromCentres(TextRows rows, ColumnMap& columns) {
    constexpr std::array used{Column::x, Column::y, Column::width, Column::height};
    if (!std::ranges::all_of(used, [&](Column column) { return columns.has(column); }) ||
        columns.heading(Column::x).name != "x" || columns.has(Column::axis) || columns.has(Column::facing) ||
        indexOf(columns.headings(), "angle") != absentColumn)
        return std::nullopt;
    // Second differences take out the animal's own motion. A corner moves back by half of what the size grows.
    std::map<std::string, std::vector<std::array<double, 4>>> paths;
    bool sizesDiffer = false;
    double sizes = 0;
    double both = 0;
    double places = 0;
    double count = 0;
    for (int row = 0; row < 50'000 && rows.next(); ++row) {
        const std::string_view id = rows.cell(columns.index(Column::id));
        auto& path = paths[std::string(id)];
        std::ranges::transform(used, path.emplace_back().begin(), [&](Column column) {
            const std::string_view cell = rows.cell(columns.index(column));
            return parseNumber(cell).value_or(parseNumber(cell, ',').value_or(missing));
        });
        sizesDiffer = sizesDiffer || path.back()[2] != paths.begin()->second[0][2];
        for (std::size_t axis = 0; axis < 2 && path.size() > 2 && !id.empty(); ++axis) {
            const auto bend = [&](std::size_t i) {
                return path.back()[i] - 2 * path[path.size() - 2][i] + path[path.size() - 3][i];
            };
            if (!(std::abs(bend(axis)) < path.back()[axis + 2]) || std::isnan(bend(axis + 2))) continue;
            sizes += square(bend(axis + 2));
            both += bend(axis) * bend(axis + 2);
            places += square(bend(axis));
            ++count;
        }
    }
    if (!sizesDiffer) return std::nullopt; // then either reading gives the same herd
    const double slope = both / sizes;
    const double error = std::sqrt(std::max(0.0, places / sizes - square(slope)) / count);
    if (count >= 30 && slope - 3 * error > -0.25) return std::nullopt;
    if (!(count >= 30 && slope + 3 * error < -0.25))
        return Warning{
            "box_corner_doubted",
            fmt::format(
                "x and y were taken as the centre of each box. If they are its corner, give --columns left={},top={}.",
                columns.wordFor(columns.index(Column::x)), columns.wordFor(columns.index(Column::y))),
            "import.columns"};
    columns.use(Column::left, columns.index(Column::x));
    columns.use(Column::top, columns.index(Column::y));
    columns.drop(Column::x);
    columns.drop(Column::y);
    return std::nullopt;
}

} // namespace drover
