#include "analysis/import/tables/column_content.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/position_columns.h"
#include "analysis/import/tables/stamp.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/error.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <unordered_set>
#include <utility>

namespace drover {

namespace {

using CellsOfAColumn = std::vector<std::string>;

/// A sample of the rows, by column.
std::vector<CellsOfAColumn> sampledCells(const TextRows& rows, std::size_t width) {
    constexpr std::size_t sampleBytes = 1U << 19U;
    constexpr std::size_t mostLookedAt = 300;
    std::string store;
    std::vector<CellsOfAColumn> columns(width);
    try {
        for (TextRows some = rows.sample(sampleBytes, store); some.next();)
            for (std::size_t c = 0; c < std::min(width, mostLookedAt); ++c) columns[c].emplace_back(some.cell(c));
    } catch (const Error&) {
        return columns; // reading it in earnest says what is wrong
    }
    return columns;
}

double numberInCell(const std::string& cell) {
    return parseNumber(cell).value_or(parseNumber(cell, ',').value_or(missing));
}

/// Nine in ten of its first values.
bool mostAre(const CellsOfAColumn& cells, const std::function<bool(const std::string&)>& test) {
    int tried = 0;
    int passed = 0;
    for (auto cell = cells.begin(); cell != cells.end() && tried < 100 && tried - passed <= 10; ++cell) {
        if (isMissingCell(*cell)) continue;
        ++tried;
        passed += test(*cell) ? 1 : 0;
    }
    return tried > 0 && 10 * passed >= 9 * tried;
}

std::size_t distinctIn(const CellsOfAColumn& cells) {
    return std::unordered_set<std::string_view>(cells.begin(), cells.end()).size();
}

class ColumnContent {
public:
    ColumnContent(const TextRows& rows, std::vector<Heading> headings, std::string_view chosen)
        : cells_(sampledCells(rows, headings.size())), headings_(std::move(headings)), chosen_(chosen),
          columns_(headings_, chosen) {}

    ColumnMap settle() && {
        passOverEmptyIds();
        findTheTime();
        findTheDate();
        findLatitudes();
        findTimeParts();
        findTheIds();
        findTimeParts(); // as that may have matched the columns anew
        findTheZone();
        findDegreesAndMinutes();
        findNameWords();
        return std::move(columns_);
    }

private:
    /// As if the header had said so.
    void rename(std::size_t column, std::string name) {
        headings_[column].name = std::move(name);
        columns_ = ColumnMap(headings_, chosen_);
    }

    std::vector<std::size_t> where(const std::function<bool(std::size_t)>& test) const {
        std::vector<std::size_t> found;
        for (std::size_t c = 0; c < headings_.size(); ++c)
            if (!columns_.isIgnored(c) && test(c)) found.push_back(c);
        return found;
    }

    bool holdsStamps(std::size_t column, bool (*test)(const Stamp&)) const {
        return mostAre(cells_[column], [&](const std::string& cell) {
            const auto stamp = parseNumber(cell) ? std::nullopt : parseStamp(cell);
            return stamp && test(*stamp);
        });
    }

    std::size_t valuesIn(std::size_t column) const {
        return static_cast<std::size_t>(std::ranges::count_if(cells_[column], std::not_fn(isMissingCell)));
    }

    /// For each row, its cells in those of the columns that the table has.
    std::vector<std::size_t> keysBy(std::initializer_list<Column> columns) const {
        std::vector<std::size_t> keys(cells_[0].size());
        for (const Column column : columns)
            for (const std::size_t c : columns_.allFor(column))
                for (std::size_t row = 0; row < std::min(keys.size(), cells_[c].size()); ++row)
                    boost::hash_combine(keys[row], cells_[c][row]);
        return keys;
    }
    std::vector<std::size_t> moments() const {
        return keysBy({Column::trial, Column::clip, Column::frame, Column::t, Column::date, Column::part});
    }

    void passOverEmptyIds() {
        const std::size_t id = columns_.index(Column::id);
        if (id == absentColumn || chooses(chosen_, "id") || valuesIn(id) > 0) return;
        const std::string name = headings_[id].name;
        rename(id, {});
        if (!columns_.has(Column::id) || valuesIn(columns_.index(Column::id)) == 0) rename(id, name);
    }

    /// Of several, the one in UTC, as local clocks jump.
    void findTheTime() {
        const std::size_t named = columns_.index(Column::t);
        if (chooses(chosen_, "t") || (named == absentColumn && (columns_.has(Column::frame) || columns_.rowsAreFrames)))
            return;
        const auto clocks = where([&](std::size_t c) {
            return (named == absentColumn ? !columns_.isUsed(c) : headings_[c].name == headings_[named].name) &&
                   holdsStamps(c, [](const Stamp& stamp) { return stamp.clock.has_value(); });
        });
        std::vector<std::size_t> best = clocks;
        if (best.size() > 1)
            std::erase_if(best, [&](std::size_t c) {
                return lowered(headings_[c].text).find("utc") == std::string::npos &&
                       lowered(headings_[c].text).find("gmt") == std::string::npos;
            });
        const bool dateHasTheTime =
            columns_.has(Column::date) &&
            holdsStamps(columns_.index(Column::date), [](const Stamp& stamp) { return stamp.clock.has_value(); });
        if (best.size() != 1 || (named == absentColumn && dateHasTheTime)) return;
        for (const std::size_t c : clocks) rename(c, c == best[0] ? "t" : "");
    }

    /// Times of day take the nearest column of dates, unless that is a fact about each animal, such as its birthday.
    void findTheDate() {
        const std::size_t time = columns_.index(Column::t);
        if (time == absentColumn || columns_.has(Column::date) || chooses(chosen_, "date") ||
            !holdsStamps(time, [](const Stamp& stamp) { return !stamp.date; }))
            return;
        const auto dates = where([&](std::size_t c) {
            if (columns_.isUsed(c) || !holdsStamps(c, [](const Stamp& stamp) { return stamp.date.has_value(); }))
                return false;
            std::vector<std::size_t> keys = keysBy({Column::id});
            const std::size_t animals = std::unordered_set(keys.begin(), keys.end()).size();
            for (std::size_t row = 0; row < keys.size(); ++row) boost::hash_combine(keys[row], cells_[c][row]);
            return distinctIn(cells_[c]) == 1 || std::unordered_set(keys.begin(), keys.end()).size() > animals;
        });
        const auto farness = [&](std::size_t c) {
            return std::pair{headings_[c].text.substr(0, 3) != headings_[time].text.substr(0, 3),
                             c < time ? time - c : c - time};
        };
        if (!dates.empty()) rename(std::ranges::min(dates, {}, farness), "date");
    }

    /// Year, month and day, or the day of the year, beside a time of day or its own parts.
    void findTimeParts() {
        const auto numbersCalled = [&](std::string_view names) {
            const auto found = where([&](std::size_t c) {
                return !headings_[c].name.empty() && isAmong(headings_[c].name, names) &&
                       mostAre(cells_[c],
                               [](const std::string& cell) { return Range{0, 3000}.contains(numberInCell(cell)); });
            });
            return found.empty() ? absentColumn : found[0];
        };
        const ColumnMap::TimeParts parts{
            numbersCalled("year yr yyyy"),     numbersCalled("month mon"),
            numbersCalled("day dayofmonth"),   numbersCalled("julian julianday juliandate doy yday jday dayofyear"),
            numbersCalled("hour hours hr hh"), numbersCalled("minute minutes min"),
            numbersCalled("second sec ss")};
        const bool hasAClock = columns_.has(Column::t) &&
                               holdsStamps(columns_.index(Column::t), [](const Stamp& stamp) { return !stamp.date; });
        const bool hasOtherDates = columns_.has(Column::date) && columns_.index(Column::date) != parts.day &&
                                   columns_.index(Column::date) != parts.dayOfYear;
        if (!columns_.timeParts() && !columns_.has(Column::frame) && (hasAClock || !columns_.has(Column::t)) &&
            !hasOtherDates && (parts.month != absentColumn ? parts.day : parts.dayOfYear) != absentColumn)
            columns_.useTimeParts(parts);
    }

    /// Such as "GPS Latitude". Of several, the one with the most values.
    void findLatitudes() {
        for (const auto& [column, word] : {std::pair{Column::lat, "latitude"}, {Column::lon, "longitude"}}) {
            if (columns_.has(column) || choosesX(chosen_) || (columns_.has(Column::x) && columns_.has(Column::y)))
                continue;
            auto found = where([&, ending = word](std::size_t c) {
                const std::string text = lowered(withoutUnit(headings_[c].text));
                const std::string last = text.substr(text.find_last_of(" _.-") + 1);
                return headings_[c].name.ends_with(ending) ||
                       (last.size() >= 3 && std::string_view(ending).starts_with(last));
            });
            const auto fullness = [&](std::size_t c) { return valuesIn(c); };
            std::ranges::sort(found, std::greater(), fullness);
            for (const std::size_t c : found)
                if (2 * valuesIn(c) > valuesIn(found[0])) rename(c, word); // two that are alike then make a question
        }
    }

    /// Where times repeat, a label that has each of its values once at a time.
    void findTheIds() {
        if (columns_.has(Column::id) || chooses(chosen_, "id") || columns_.problem()) return;
        const std::vector<std::size_t> times = moments();
        const std::size_t distinctTimes = std::unordered_set(times.begin(), times.end()).size();
        const auto found = where([&](std::size_t c) {
            const std::string& name = headings_[c].name;
            if (columns_.isUsed(c) || !(name.ends_with("id") || name.ends_with("name") || name.ends_with("serial") ||
                                        name.ends_with("serialnumber") || name == "device"))
                return false;
            std::vector<std::size_t> keys = times;
            for (std::size_t row = 0; row < cells_[c].size(); ++row) boost::hash_combine(keys[row], cells_[c][row]);
            const std::size_t names = distinctIn(cells_[c]);
            return names > 1 && 5 * names <= keys.size() &&
                   100 * std::unordered_set(keys.begin(), keys.end()).size() >= 99 * keys.size();
        });
        if (!found.empty() && 10 * distinctTimes < 9 * times.size()) rename(found[0], "id");
    }

    void findTheZone() {
        const auto liesIn = [&](Column column, Range range) {
            return columns_.has(column) && mostAre(cells_[columns_.index(column)], [&](const std::string& cell) {
                       return range.contains(numberInCell(cell));
                   });
        };
        if (chooses(chosen_, "zone") || !liesIn(Column::x, {1e5, 9e5}) || !liesIn(Column::y, {0, 1e7})) return;
        const auto found = where([&](std::size_t c) {
            const bool saysSo = headings_[c].name.find("zone") != std::string::npos;
            return !columns_.isUsed(c) && (saysSo || distinctIn(cells_[c]) <= 2) &&
                   mostAre(cells_[c], [&](const std::string& cell) {
                       return utmZoneIn(cell, 0) && (saysSo || (cell.size() == 3 && !parseNumber(cell)));
                   });
        });
        if (!found.empty()) columns_.use(Column::zone, found[0]);
    }

    /// Too large for degrees, with under 60 minutes in each, and all in one place.
    void findDegreesAndMinutes() {
        if (!columns_.has(Column::lat) || !columns_.has(Column::lon) || columns_.has(Column::y)) return;
        bool isTooLarge = false;
        for (const auto& [column, limit] : {std::pair{Column::lat, 90.0}, {Column::lon, 180.0}}) {
            std::vector<double> values = valuesOf(cells_[columns_.index(column)], [](const std::string& cell) {
                return std::abs(numberInCell(cell.substr(0, cell.find_first_of("NSEW "))));
            });
            std::erase_if(values, [](double value) { return !(value > 0); });
            const Range usual{quantile(values, 0.05), quantile(values, 0.95)};
            if (!(usual.high <= 100 * limit &&
                  fromDegreesAndMinutes(usual.high) - fromDegreesAndMinutes(usual.low) < 0.25) ||
                std::ranges::any_of(values, [](double value) { return std::fmod(value, 100) >= 60; }))
                return;
            isTooLarge = isTooLarge || usual.low > (column == Column::lat ? 90 : 360);
        }
        columns_.inDegreesAndMinutes = isTooLarge;
    }

    /// NA is an id if it is in one place at a time, and about as often as the others. Elsewhere it is a name among
    /// names.
    void findNameWords() {
        for (const Column column : {Column::trial, Column::clip, Column::condition, Column::id}) {
            for (const std::size_t c : columns_.allFor(column)) {
                std::map<std::string, std::vector<std::size_t>> rowsOf;
                for (std::size_t row = 0; row < cells_[c].size(); ++row)
                    if (!cells_[c][row].empty() && isMissingCell(cells_[c][row])) rowsOf[cells_[c][row]].push_back(row);
                for (const auto& [word, rows] : rowsOf)
                    if (column == Column::id ? isOneAnimal(c, rows) : mostAre(cells_[c], [](const std::string& cell) {
                            return std::isnan(numberInCell(cell));
                        }))
                        columns_.nameWords.emplace(c, word);
            }
        }
    }

    bool isOneAnimal(std::size_t column, std::span<const std::size_t> rows) const {
        const std::vector<std::size_t> times = moments();
        std::unordered_set<std::size_t> own;
        for (const std::size_t row : rows) own.insert(times[row]);
        return valuesIn(column) > 0 && own.size() == rows.size() &&
               2 * rows.size() * distinctIn(cells_[column]) >= times.size();
    }

    std::vector<CellsOfAColumn> cells_;
    std::vector<Heading> headings_;
    std::string_view chosen_;
    ColumnMap columns_;
};

} // namespace

ColumnMap columnsByContent(const TextRows& rows, std::vector<Heading> headings, std::string_view chosen) {
    return ColumnContent(rows, std::move(headings), chosen).settle();
}

std::string likelyColumns(const TextRows& rows) {
    TextRows first = rows;
    first.next();
    const std::vector<CellsOfAColumn> cells = sampledCells(rows, first.cells().size());
    std::vector<std::size_t> counts;
    std::vector<std::size_t> measures;
    for (std::size_t c = 0; c < cells.size(); ++c) {
        const bool areWhole = std::ranges::all_of(
            cells[c], [](const std::string& cell) { return std::fmod(numberInCell(cell), 1) == 0; });
        if (distinctIn(cells[c]) > 1)
            (areWhole || 4 * distinctIn(cells[c]) <= cells[c].size() ? counts : measures).push_back(c);
    }
    if (counts.size() != 2 || measures.size() < 2) return {};
    // An animal moves less from frame to frame than two stand apart.
    const auto stepWithin = [&](std::size_t held) {
        std::map<std::string, double> last;
        std::vector<double> steps;
        for (std::size_t row = 0; row < cells[held].size(); ++row) {
            const double x = numberInCell(cells[measures[0]][row]);
            steps.push_back(std::abs(x - std::exchange(last.try_emplace(cells[held][row], missing).first->second, x)));
        }
        return median(steps);
    };
    if (stepWithin(counts[0]) < stepWithin(counts[1])) std::swap(counts[0], counts[1]);
    const bool countsFrames =
        mostAre(cells[counts[0]], [](const std::string& cell) { return std::fmod(numberInCell(cell), 1) == 0; });
    return fmt::format("{}={},id={},x={},y={}", countsFrames ? "frame" : "t", counts[0] + 1, counts[1] + 1,
                       measures[0] + 1, measures[1] + 1);
}

} // namespace drover
