#include "analysis/import/tables/body_columns.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

// These names are also used for columns of words, such as "north", which then say nothing.
BodyShape bodyInRow(const TableReader& table, const ColumnMap& columns) {
    const auto valueIn = [&](Column column) {
        return columns.has(column)
                   ? cellNumber(table.cell(columns.index(column)), table.decimalMark()).value_or(missing)
                   : missing;
    };
    const auto sizeIn = [&](Column column) { return valueIn(column) > 0 ? valueIn(column) : missing; };
    const bool faces = !std::isnan(valueIn(Column::facing));
    return {valueIn(faces ? Column::facing : Column::axis), sizeIn(Column::length), sizeIn(Column::width), faces};
}

void settleBodies(Recording& recording, const TableReader& table, const ColumnMap& columns, const std::string& unit,
                  HeadingKind angles) {
    std::vector<BodyShape>& bodies = recording.tracks.body;
    if (bodies.empty()) return;
    const auto factorOf = [&](Column column) {
        const auto own = columns.has(column) ? metresIn(table.heading(columns.index(column)).unit) : std::nullopt;
        return own && metresIn(unit) ? *own / *metresIn(unit) : 1;
    };
    const bool hasBearings =
        recording.tracks.hasBearings() && (columns.has(Column::facing) || columns.has(Column::axis));
    const Heading column =
        hasBearings ? table.heading(columns.index(columns.has(Column::facing) ? Column::facing : Column::axis))
                    : Heading();
    const bool radians = lowered(column.unit).starts_with("rad") ||
                         (hasBearings && column.unit.empty() && angles == HeadingKind::radians);
    const double lengths = factorOf(Column::length);
    const double widths = factorOf(Column::width);
    Range bearings = Range::none();
    for (BodyShape& body : bodies) {
        bearings.include(body.bearing);
        body = {radians ? toDegrees(body.bearing) : body.bearing, lengths * body.length, widths * body.width,
                body.faces};
    }
    if (hasBearings && column.unit.empty() && angles == HeadingKind::detect && bearings.size() > 0.5 &&
        bearings.low >= -6.3 && bearings.high <= 6.3)
        recording.warnings.push_back(
            {"bearings_may_be_radians",
             fmt::format("The column {} is taken as degrees, but all of it lies within ±6.3. If it holds radians, set "
                         "import.heading to radians.",
                         inQuotes(column.text)),
             "import.heading"});
}

} // namespace drover
