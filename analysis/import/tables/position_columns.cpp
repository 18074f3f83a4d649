#include "analysis/import/tables/position_columns.h"

#include "analysis/import/tables/unit_names.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <GeographicLib/UTMUPS.hpp>
#include <fmt/format.h>

#include <map>

namespace drover {

namespace {

std::size_t columnHeaded(const ColumnMap& columns, std::string_view text) {
    const auto found = std::ranges::find(columns.headings(), text, &Heading::text);
    return found == columns.headings().end() ? absentColumn
                                             : static_cast<std::size_t>(found - columns.headings().begin());
}

/// The longitude and the latitude; NaN if it is no place in that zone.
Vec2 fromUtm(Vec2 point, std::string_view cell) {
    Vec2 place{missing, missing};
    try {
        if (const auto zone = utmZoneIn(cell, point.y))
            GeographicLib::UTMUPS::Reverse(zone->first, zone->second, point.x, point.y, place.y, place.x);
    } catch (const GeographicLib::GeographicErr&) {
        return {missing, missing};
    }
    return place;
}

} // namespace

std::optional<std::pair<int, bool>> utmZoneIn(std::string_view cell, double northing) {
    const std::size_t end = std::min(cell.find_first_not_of("0123456789"), cell.size());
    const double number = parseNumber(cell.substr(0, end)).value_or(0);
    const std::string band = lowered(trimmed(cell.substr(end)));
    if (number < 1 || number > 60 || (band.size() > 1 && !isAmong(band, "north south")) ||
        (!band.empty() && (band[0] < 'c' || band[0] > 'x')))
        return std::nullopt;
    // S is the south, or else the band from 32° to 40° north, at whose northings the south is nearly all sea.
    const bool isSouth =
        band == "south" || (band == "s" ? !Range{3.54e6, 4.44e6}.contains(northing) : !band.empty() && band[0] < 'n');
    return std::pair{static_cast<int>(number), !isSouth};
}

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
    if (geographic_) {
        const auto degrees = [&](double value) {
            return columns_.inDegreesAndMinutes ? fromDegreesAndMinutes(value) : value;
        };
        return {degrees(table.degrees(x_, eastWest_)), degrees(table.degrees(y_, northSouth_))};
    }
    const Vec2 point{table.number(x_), table.number(y_)};
    if (columns_.has(Column::zone)) return fromUtm(point, table.cell(columns_.index(Column::zone)));
    if (!columns_.hasBox()) return point;
    const auto pairOf = [&](Column a, Column b) {
        return Vec2{table.number(columns_.index(a)), table.number(columns_.index(b))};
    };
    if (columns_.has(Column::right)) return (point + pairOf(Column::right, Column::bottom)) / 2;
    const Vec2 size = pairOf(Column::width, Column::height);
    return size.x < 0 || size.y < 0 ? Vec2{missing, missing} : point + size / 2;
}

void PositionColumns::askIfDegrees(const Recording& recording) const {
    const Tracks& tracks = recording.tracks;
    const std::string unit = lowered(tracks.units.length);
    const bool saysSo = unit.starts_with("deg") || unit == "°";
    if (areGeographic() || columns_.hasBox() || tracks.simulated ||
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
                      tracks.position.size() >= 20 &&
                      extent < (recording.conventions.calendarTime ? std::min(5.0, 0.2 * distance) : 0.004 * distance);
    if (!saysSo && !fits) return;
    const bool swapped = std::abs(north.low) > 90;
    const std::string first = columns_.wordFor(x_);
    const std::string second = columns_.wordFor(y_);
    throw NeedsSettings(
        fmt::format("the columns {} and {} look like degrees on the globe, since they stay near {} and {}. If they "
                    "are, give --columns lon={},lat={}. If they are not, give --columns x={},y={}.",
                    inQuotes(columns_.headings()[x_].text), inQuotes(columns_.headings()[y_].text), rounded(east.low),
                    rounded(north.low), swapped ? second : first, swapped ? first : second, first, second));
}

void tellCornersFromCentres(TextRows rows, ColumnMap& columns) {
    constexpr std::array used{Column::x, Column::y, Column::width, Column::height};
    if (!std::ranges::all_of(used, [&](Column column) { return columns.has(column); }) ||
        columns.heading(Column::x).name != "x" || columns.has(Column::axis) || columns.has(Column::facing) ||
        indexOf(columns.headings(), "angle") != absentColumn)
        return;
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
    if (!sizesDiffer) return; // then either reading gives the same herd
    const double slope = both / sizes;
    const double error = std::sqrt(std::max(0.0, places / sizes - square(slope)) / count);
    if (count >= 30 && slope - 3 * error > -0.25) return;
    if (!(count >= 30 && slope + 3 * error < -0.25))
        throw NeedsSettings(fmt::format("each row has a box, and the rows do not show where in it x and y lie. If they "
                                        "are its centre, give --columns x={0},y={1}. If they are its top left corner, "
                                        "give --columns left={0},top={1}.",
                                        columns.wordFor(columns.index(Column::x)),
                                        columns.wordFor(columns.index(Column::y))));
    columns.use(Column::left, columns.index(Column::x));
    columns.use(Column::top, columns.index(Column::y));
    columns.drop(Column::x);
    columns.drop(Column::y);
}

} // namespace drover
