#include "analysis/import/tables/body_columns.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/sampled_steps.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace drover {

namespace {

/// Bearings within ±6.3 are radians if the animals then lie along their paths. Throws NeedsSettings if that does not
/// show.
bool areRadians(Recording& recording, const Heading& column) {
    const Tracks& tracks = recording.tracks;
    Range bearings = Range::none();
    for (const BodyShape& body : tracks.body) bearings.include(body.bearing);
    if (bearings.size() <= 0.5 || bearings.low < -6.3 || bearings.high > 6.3) return false;
    std::vector<double> gains;
    forSampledSteps(tracks, [&](const Frame& /*frame*/, std::size_t from, std::size_t to) {
        const double course = angleBetween({1, 0}, tracks.position[to] - tracks.position[from]);
        const double bearing = tracks.body[from].bearing;
        gains.push_back(std::cos(2 * (course - bearing)) - std::cos(2 * (course - toRadians(bearing))));
    });
    std::erase_if(gains, [](double gain) { return std::isnan(gain); });
    if (const auto gain = momentsOf(gains); !(gain.mean > 0.05 + 3 * gain.sd / std::sqrt(gains.size())))
        throw NeedsSettings(
            fmt::format("all of the column {} lies within ±6.3, so it may hold radians. If it does, give --set "
                        "import.heading=radians. If it holds degrees, give --set import.heading=degrees.",
                        inQuotes(column.text)));
    recording.understood.push_back(inQuotes(column.text) + " holds radians, as the animals then lie along their paths");
    return true;
}

} // namespace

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
    const bool asks =
        hasBearings && column.unit.empty() && angles == HeadingKind::detect && !recording.tracks.simulated;
    const bool radians = (asks && areRadians(recording, column)) || lowered(column.unit).starts_with("rad") ||
                         (hasBearings && column.unit.empty() && angles == HeadingKind::radians);
    const double lengths = factorOf(Column::length);
    const double widths = factorOf(Column::width);
    for (BodyShape& body : bodies) {
        body = {radians ? toDegrees(body.bearing) : body.bearing, lengths * body.length, widths * body.width,
                body.faces};
    }
}

} // namespace drover
