#include "analysis/import/tables/long_header.h"

#include "analysis/import/tables/collector.h"
#include "analysis/import/tables/column_content.h"
#include "analysis/import/tables/grouping.h"
#include "analysis/import/tables/table_reader.h"

#include <fmt/format.h>

namespace drover {

ColumnMap findHeader(TextRows& rows, const std::string& chosen) {
    std::optional<ColumnMap> best;
    std::size_t bestLine = 0;
    const bool found = seekHeader(rows, [&](std::span<const std::string_view> cells, std::size_t line) {
        ColumnMap columns(headingsOf(cells), chosen);
        const bool complete = !columns.problem();
        if (complete || !best || columns.matches() >= best->matches()) {
            best = std::move(columns);
            bestLine = line;
        }
        return complete;
    });
    if (found) return columnsByContent(rows, best->headings(), chosen);
    if (TextRows after = rows; best && best->matches() > 0 &&
                               seekHeader(after, [&](std::span<const std::string_view> /*cells*/, std::size_t line) {
                                   return line == bestLine;
                               })) {
        best = columnsByContent(after, best->headings(), chosen);
        if (!best->problem()) rows = after;
        if (!best->problem()) return *best;
    }

    TextRows first = rows;
    while (first.next() && !isData(first.cells())) rows = first;
    const bool hasData = isData(first.cells());
    if (ColumnMap unnamed(std::vector<Heading>(first.cells().size()), chosen); hasData && !unnamed.problem())
        return unnamed;
    if (!best && !hasData) throw NoRows("the file is empty.");
    if (!hasData && best->matches() < 2)
        throw Error(fmt::format(
            "line {}: this is not a table of tracks, nor any other format of `drover list formats`.", bestLine));
    if (best && (best->matches() > 0 || best->width() == first.cells().size()))
        throw NeedsSettings(fmt::format("line {}: {}", bestLine, *best->problem()));
    const std::string likely = likelyColumns(rows);
    throw NeedsSettings(
        fmt::format("line {}: the table has no header. Say which column is which, counting from 1, such as "
                    "--columns {} (import.columns).",
                    first.line(), likely.empty() ? "frame=N,id=N,x=N,y=N" : likely));
}

} // namespace drover
