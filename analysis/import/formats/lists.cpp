#include "analysis/import/formats/format_registry.h"
#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/long_table.h"
#include "analysis/import/tables/wide_table.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace drover {

namespace {

/// The numbers of "[1 2 3]", "(1, 2)", "array([1., 2.])" or "POINT (1 2)"; empty for any other cell.
std::vector<std::string_view> listedIn(std::string_view cell) {
    constexpr std::string_view marks = "[]() ,\n";
    const std::size_t start = cell.find_first_of("[(");
    if (start == std::string_view::npos || !(cell.ends_with(']') || cell.ends_with(')'))) return {};
    if (const std::string lead = lowered(trimmed(cell.substr(0, start)));
        !lead.empty() && lead.find("point") == std::string::npos && !isAmong(lead, "array c"))
        return {};
    std::vector<std::string_view> numbers;
    for (std::size_t at = cell.find_first_not_of(marks, start); at != std::string_view::npos;
         at = cell.find_first_not_of(marks, at)) {
        const std::string_view word = cell.substr(at, cell.find_first_of(marks, at) - at);
        at += word.size();
        if (parseNumber(word))
            numbers.push_back(word);
        else if (!word.starts_with("np.")) // as in np.float64(1.5)
            return {};
    }
    return numbers;
}

/// A header, and the first row under it, which has lists.
struct ListedTable {
    std::vector<std::string> names;
    std::vector<std::size_t> lists;
    TextRows rows; ///< before that row
    bool areLongitudes = false;

    /// NetLogo's "[xcor] of turtles" has a number for each animal, where a pair has two for one.
    bool listsAnimals() const {
        return std::ranges::any_of(lists,
                                   [&](std::size_t c) { return isAmong(parseHeading(names[c]).name, "x xcor"); });
    }
};

/// "xcor" for "[xcor] of turtles" and for "map [t -> [xcor] of t] sort turtles".
std::string reporterIn(std::string_view heading) {
    if (heading == "[run number]") return "trial";
    const std::size_t end = heading.find("] of");
    const std::size_t start = heading.rfind('[', end);
    return std::string(end == std::string_view::npos || start == std::string_view::npos
                           ? heading
                           : trimmed(heading.substr(start + 1, end - start - 1)));
}

std::optional<ListedTable> seekLists(std::string_view text) {
    constexpr int mostRowsAbove = 30;
    if (text.substr(0, 1U << 16U).find_first_of("])") == std::string_view::npos) return std::nullopt;
    // The spaces within lists can pass for the separator.
    for (const char* separator : {"sep=,", "sep=;", "sep=\t"}) try {
            ListedTable table{.rows = TextRows(separator).over(text)};
            TextRows rows = table.rows;
            for (int row = 0; row < mostRowsAbove && rows.next(); ++row) {
                for (std::size_t c = 0; c < rows.cells().size() && rows.cells().size() == table.names.size(); ++c)
                    if (listedIn(rows.cell(c)).size() > 1) table.lists.push_back(c);
                if (!table.lists.empty()) {
                    const std::vector<std::string_view> first = listedIn(rows.cell(table.lists[0]));
                    table.areLongitudes = lowered(rows.cell(table.lists[0])).find("point") != std::string::npos &&
                                          std::abs(parseNumber(first[0]).value_or(0)) <= 180 &&
                                          std::abs(parseNumber(first[1]).value_or(0)) <= 90 &&
                                          first[0].size() - std::min(first[0].find('.'), first[0].size()) > 5;
                    return table;
                }
                table.rows = rows;
                // A row of units lies under the header, and leaves a column such as the id without one.
                if (rows.cells().size() == table.names.size() && !table.names.back().empty() &&
                    std::ranges::any_of(rows.cells(), isMissingCell))
                    continue;
                table.names.resize(rows.cells().size());
                std::ranges::transform(rows.cells(), table.names.begin(), reporterIn);
            }
        } catch (const Error&) {
            continue; // with the wrong separator, a quote can look unclosed
        }
    return std::nullopt;
}

std::vector<std::string> namesOfPair(const ListedTable& table, std::size_t column) {
    const auto isVelocity = [&](std::size_t c) { return lowered(table.names[c]).starts_with("vel"); };
    if (isVelocity(column)) return {"vx", "vy"};
    if (column != *std::ranges::find_if_not(table.lists, isVelocity))
        return {table.names[column] + " 1", table.names[column] + " 2"};
    const std::string name = parseHeading(table.names[column]).name;
    if (name.starts_with("lat")) return {"lat", "lon"};
    return table.areLongitudes || (name.starts_with("l") && name.find("lat") != std::string::npos)
               ? std::vector<std::string>{"lon", "lat"}
               : std::vector<std::string>{"x", "y"};
}

/// NetLogo reports the turtles in another order for each reporter, unless they are sorted.
void requireOneOrder(const ListedTable& table, const TextRows& rows) {
    for (const std::size_t c : table.lists) {
        const std::vector<std::string_view> ids = listedIn(rows.cell(c));
        if (table.names[c] == "who" &&
            !std::ranges::is_sorted(ids, {}, [](std::string_view id) { return parseNumber(id); }))
            throw Error(fmt::format("line {}: the turtles are listed in another order in each column, so their numbers "
                                    "do not belong together. Export each as in: map [t -> [xcor] of t] sort turtles",
                                    rows.line()));
    }
}

void addQuotedCell(std::string& text, std::string_view cell) {
    text += '"' + boost::replace_all_copy(std::string(cell), "\"", "\"\"") + "\",";
}

/// The row as it is, with each pair in two cells; or one row for each animal of its lists.
void addUnfoldedRows(std::string& text, const ListedTable& table, const TextRows& rows, bool byAnimal,
                     bool numbersThem) {
    std::vector<std::vector<std::string_view>> lists(table.names.size());
    for (const std::size_t c : table.lists) lists[c] = listedIn(rows.cell(c));
    const std::size_t animals = byAnimal ? lists[table.lists[0]].size() : 1;
    for (const std::size_t c : table.lists) lists[c].resize(byAnimal ? animals : 2);
    for (std::size_t animal = 0; animal < animals; ++animal) {
        for (std::size_t c = 0; c < table.names.size(); ++c) {
            addQuotedCell(text, lists[c].empty() ? rows.cell(c) : lists[c][animal]);
            if (!lists[c].empty() && !byAnimal) addQuotedCell(text, lists[c][1]);
        }
        if (numbersThem) addQuotedCell(text, std::to_string(animal));
        text.back() = '\n';
    }
}

/// With a column for each number of a pair, or a row for each animal of a list.
std::string unfolded(const ListedTable& table, Progress& progress) {
    const bool byAnimal = table.listsAnimals();
    const bool numbersThem = byAnimal && std::ranges::none_of(table.lists, [&](std::size_t c) {
                                 return isAmong(parseHeading(table.names[c]).name, "who id");
                             });
    std::string text = "sep=,\n";
    for (std::size_t c = 0; c < table.names.size(); ++c) {
        const bool isPair = !byAnimal && std::ranges::count(table.lists, c) > 0;
        for (const std::string& name : isPair ? namesOfPair(table, c) : std::vector{table.names[c]})
            addQuotedCell(text, name);
    }
    if (numbersThem) addQuotedCell(text, "id");
    text.back() = '\n';
    for (TextRows rows = table.rows; rows.next(); progress.check()) {
        if (byAnimal) requireOneOrder(table, rows);
        addUnfoldedRows(text, table, rows, byAnimal, numbersThem);
    }
    return text;
}

} // namespace

FormatEntry listsFormat() {
    return {.name = "table of lists",
            .summary = "A position in one cell, as [x y] or POINT (x y); or NetLogo's lists of all turtles.",
            .recognises =
                [](const Source& source) {
                    const std::optional<ListedTable> table = seekLists(source.text());
                    return table &&
                           (table->listsAnimals() || (!hasLongHeader(source.text()) && !hasWideHeader(source.text())));
                },
            .read =
                [](const Source& source, const ImportSettings& settings, Progress& progress) {
                    const std::optional<ListedTable> table = seekLists(source.text());
                    if (!table) throw Error("no column holds lists of numbers.");
                    return readLongTable(unfolded(*table, progress), {}, settings, progress);
                }};
}

} // namespace drover
