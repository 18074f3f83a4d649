#pragma once

#include "analysis/import/tables/table_reader.h"

#include <optional>
#include <string>
#include <vector>

namespace drover {

/// How one program's long table differs from a plain one.
struct Dialect {
    std::string columns; ///< as import.columns, which comes first
    std::string unit;    ///< of length, if the header does not give it
    bool yDown = false;
    /// Rows with such a cell in the column `name` are left out with `cause`.
    struct Filter {
        enum Mark : std::uint8_t { yes, no, blank };
        std::string_view name;
        Mark marks = yes;
        std::string_view cause;
    };
    std::vector<Filter> filters;
};

/// Reads a table with one row an observation. Lengths stay in the file's unit.
/// Throws Error with the line and the cause; the caller adds the file's name.
Recording readLongTable(std::string_view text, const Dialect& dialect, const ImportSettings& settings,
                        Progress& progress);
/// The same, for `rows` that stand just after a header that the caller has found.
Recording readLongTable(const TextRows& rows, std::vector<Heading> headings, const Dialect& dialect,
                        const ImportSettings& settings, Progress& progress);
/// Whether the text has a header that names all that is needed.
bool hasLongHeader(std::string_view text);

} // namespace drover
