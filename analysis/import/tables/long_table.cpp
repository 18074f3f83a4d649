#include "analysis/import/tables/long_table.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/headings.h"
#include "analysis/import/tables/time_column.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/table.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace drover {

namespace {

/// Leaves `rows` just before the first row of data.
ColumnMap findHeader(TextRows& rows, const std::string& chosen) {
    std::optional<ColumnMap> best;
    std::size_t bestLine = 0;
    const bool found = seekHeader(rows, [&](std::span<const std::string_view> cells, std::size_t line) {
        ColumnMap columns(headingsOf(cells), chosen);
        const bool complete = !columns.problem();
        if (complete || !best || columns.matches() > best->matches()) {
            best = std::move(columns);
            bestLine = line;
        }
        return complete;
    });
    if (found) return *best;

    TextRows first = rows;
    while (first.next() && !isData(first.cells())) rows = first;
    const bool hasData = isData(first.cells());
    if (ColumnMap unnamed(std::vector<Heading>(first.cells().size()), chosen); hasData && !unnamed.problem())
        return unnamed;
    if (!best && !hasData) throw Error("the file is empty.");
    if (!hasData && best->matches() < 2)
        throw Error(fmt::format(
            "line {}: this is not a table of tracks, nor any other format of `drover list formats`.", bestLine));
    if (best && (best->matches() > 0 || best->width() == first.cells().size()))
        throw NeedsSettings(fmt::format("line {}: {}", bestLine, *best->problem()));
    throw NeedsSettings(
        fmt::format("line {}: the table has no header. Say which column is which, counting from 1, such as "
                    "--columns frame=1,id=2,x=3,y=4 (import.columns).",
                    first.line()));
}

std::optional<Role> roleNamed(std::string_view cell) {
    if (cell.empty() || cell == "sheep") return Role::sheep;
    const std::string name = lowered(cell);
    if (isMissingCell(name) || name == "herd" || name == "ewe") return Role::sheep;
    if (name == "sheepdog" || name == "predator") return Role::dog;
    const auto* found = std::ranges::find(roleNames, name);
    return found != roleNames.end() ? std::optional(static_cast<Role>(found - roleNames.begin())) : std::nullopt;
}

class LongTableReader {
public:
    LongTableReader(const TextRows& rows, ColumnMap columns, const Dialect& dialect, const ImportSettings& settings)
        : columns_(std::move(columns)), dialect_(dialect), settings_(settings),
          geographic_(columns_.has(Column::lat) && !columns_.has(Column::y)),
          x_(at(geographic_ ? Column::lon : Column::x)), y_(at(geographic_ ? Column::lat : Column::y)),
          table_(rows, columns_.headings(), {x_, y_, at(Column::t), at(Column::vx), at(Column::vy)}, settings.decimal),
          times_(table_, columns_, settings),
          collector_(settings, times_.hasFrames() || !times_.hasTimes(), times_.hasTimes()),
          filter_(dialect.filter ? indexOf(columns_.headings(), dialect.filter->name) : absentColumn),
          // A collar's own speed and heading are of an instant, so its path serves better.
          polar_(columns_.has(Column::speed) && columns_.has(Column::heading) && !columns_.has(Column::vx) &&
                 !geographic_) {}

    Recording read(Progress& progress) && {
        collector_.recording().conventions.geographic = geographic_;
        if (!readPlainly(progress))
            while (table_.next(collector_, progress)) readRow();
        describe(collector_.recording());
        const std::string unit = lengthUnit();
        Recording recording = std::move(collector_).finish(unit);
        if (polar_) resolveHeadings(recording, table_.heading(at(Column::heading)), settings_.heading);
        scaleVelocities(recording.tracks, unit);
        settleBodies(recording, unit);
        return recording;
    }

private:
    std::size_t at(Column column) const { return columns_.index(column); }
    std::size_t hemisphereColumn(std::string_view text) const {
        const auto found = std::ranges::find(columns_.headings(), text, &Heading::text);
        return found == columns_.headings().end() ? absentColumn
                                                  : static_cast<std::size_t>(found - columns_.headings().begin());
    }
    double number(Column column) const { return table_.number(at(column)); }

    bool readPlainly(Progress& progress) {
        constexpr std::array others{Column::trial,   Column::clip,       Column::role,    Column::lengthUnit,
                                    Column::density, Column::filled,     Column::periodX, Column::periodY,
                                    Column::source,  Column::confidence, Column::kind,    Column::axis,
                                    Column::facing,  Column::length};
        PlainLayout layout{columns_.width(), table_.rows().separator(), x_, y_, at(Column::vx), at(Column::vy), 0, 0,
                           at(Column::id)};
        if (geographic_ || polar_ || filter_ != absentColumn || table_.decimalMark() != '.' ||
            layout.separator == ' ' || !times_.place(layout) ||
            std::ranges::any_of(others, [&](Column column) { return columns_.has(column); }))
            return false;
        std::optional<TracksBuilder::Columns> rows = readPlainRows(table_.rows().rest(), layout, progress);
        if (rows) collector_.adopt(std::move(*rows));
        return rows.has_value();
    }

    /// These names are also used for columns of words, such as "north", which then say nothing.
    BodyShape bodyInRow() const {
        const auto valueIn = [this](Column column) {
            return columns_.has(column) ? cellNumber(table_.cell(at(column)), table_.decimalMark()).value_or(missing)
                                        : missing;
        };
        const auto sizeIn = [&](Column column) { return valueIn(column) > 0 ? valueIn(column) : missing; };
        const bool faces = !std::isnan(valueIn(Column::facing));
        return {valueIn(faces ? Column::facing : Column::axis), sizeIn(Column::length), sizeIn(Column::width), faces};
    }

    /// To degrees, and to the unit of the positions.
    void settleBodies(Recording& recording, const std::string& unit) const {
        std::vector<BodyShape>& bodies = recording.tracks.body;
        if (bodies.empty()) return;
        const auto factorOf = [&](Column column) {
            const auto own = columns_.has(column) ? metresIn(table_.heading(at(column)).unit) : std::nullopt;
            return own && metresIn(unit) ? *own / *metresIn(unit) : 1;
        };
        const bool hasBearings = recording.tracks.hasBearings();
        const Heading column =
            hasBearings ? table_.heading(at(columns_.has(Column::facing) ? Column::facing : Column::axis)) : Heading();
        const bool radians = lowered(column.unit).starts_with("rad") ||
                             (column.unit.empty() && settings_.heading == HeadingKind::radians);
        const double lengths = factorOf(Column::length);
        const double widths = factorOf(Column::width);
        Range bearings = Range::none();
        for (BodyShape& body : bodies) {
            bearings.include(body.bearing);
            body = {radians ? toDegrees(body.bearing) : body.bearing, lengths * body.length, widths * body.width,
                    body.faces};
        }
        if (hasBearings && column.unit.empty() && settings_.heading == HeadingKind::detect && bearings.size() > 0.5 &&
            bearings.low >= -6.3 && bearings.high <= 6.3)
            recording.warnings.push_back(
                {"bearings_may_be_radians",
                 fmt::format(
                     "The column {} is taken as degrees, but all of it lies within ±6.3. If it holds radians, set "
                     "import.heading to radians.",
                     inQuotes(column.text)),
                 "import.heading"});
    }

    void readRow() {
        Sighting row{.at = {.position = geographic_
                                            ? Vec2{table_.degrees(x_, eastWest_), table_.degrees(y_, northSouth_)}
                                            : Vec2{table_.number(x_), table_.number(y_)},
                            .velocity = {number(polar_ ? Column::speed : Column::vx),
                                         number(polar_ ? Column::heading : Column::vy)},
                            .density = number(Column::density),
                            .filled = table_.flag(at(Column::filled)),
                            .body = bodyInRow()},
                     .id = table_.name(at(Column::id)),
                     .kind = table_.name(at(Column::kind)),
                     .trial = table_.name(at(Column::trial)),
                     .clip = table_.name(at(Column::clip)),
                     .line = table_.line()};
        if (settings_.minConfidence) row.confidence = number(Column::confidence);
        if (row.at.density < 0) table_.refuse(at(Column::density), "a density of 0 or more");
        if (collector_.size() == 0) readWholeTableCells();
        if (const std::string_view unit = table_.cell(at(Column::lengthUnit));
            unit != lengthUnit_ && !unit.empty() && lowered(unit) != lowered(lengthUnit_))
            table_.refuse(at(Column::lengthUnit), fmt::format("the unit of the first row, {},", inQuotes(lengthUnit_)));

        const std::string_view roleName = table_.cell(at(Column::role));
        const std::optional<Role> role = roleNamed(roleName);
        if (!role) row.kind = roleName;
        if (!role && unknownRoles_.size() < 10 && !chosenRole(settings_, {}, roleName))
            unknownRoles_.insert(inQuotes(roleName));
        row.role = role.value_or(Role::sheep);

        if (!isMissingCell(table_.cell(filter_)) && table_.flag(filter_) == dialect_.filter->value)
            collector_.leaveOut(dialect_.filter->cause, row);
        else if (!times_.read(table_, row.at))
            collector_.leaveOut("an impossible time", row);
        else
            collector_.add(row);
    }

    void readWholeTableCells() {
        Tracks& tracks = collector_.recording().tracks;
        lengthUnit_ = table_.cell(at(Column::lengthUnit));
        tracks.simulated = lowered(table_.cell(at(Column::source))) == "simulated";
        const auto period = [this](Column column) { return number(column) > 0 ? number(column) : 0.0; };
        tracks.period = {period(Column::periodX), period(Column::periodY)};
    }

    std::string lengthUnit() const {
        if (geographic_) return "m";
        const std::string& xUnit = table_.heading(x_).unit;
        const std::string& yUnit = table_.heading(y_).unit;
        if (!xUnit.empty() && !yUnit.empty() && lowered(xUnit) != lowered(yUnit))
            throw Error(fmt::format("x is in {} and y is in {}, but they must share a unit.", inQuotes(xUnit),
                                    inQuotes(yUnit)));
        if (!lengthUnit_.empty()) return std::string(withoutFormulaGuard(lengthUnit_));
        return xUnit.empty() ? dialect_.unit : xUnit;
    }

    /// To the unit of the positions a second, if the header gives another, such as km/h.
    void scaleVelocities(Tracks& tracks, const std::string& unit) const {
        if (tracks.velocity.empty()) return;
        const std::vector<std::string_view> parts =
            split(table_.heading(at(polar_ ? Column::speed : Column::vx)).unit, '/');
        if (parts.size() != 2) return;
        const double lengths = metresIn(parts[0]) && metresIn(unit) ? *metresIn(parts[0]) / *metresIn(unit) : 1;
        const bool perFrame = lowered(parts[1]) == "frame" && times_.hasTimes();
        const Cadence cadence = cadenceOf(tracks);
        const double factor = lengths / (perFrame ? cadence.interval / static_cast<double>(cadence.stride)
                                                  : secondsIn(parts[1]).value_or(1));
        for (Vec2& velocity : tracks.velocity) velocity = factor * velocity;
    }

    void describe(Recording& recording) const {
        recording.conventions.yDown = dialect_.yDown;
        recording.understood.push_back(columns_.summary());
        times_.describe(table_, recording);
        if (!unknownRoles_.empty())
            recording.warnings.push_back(
                {"unknown_role",
                 fmt::format("The role column has {}, which is none of sheep, dog, shepherd and other. These count as "
                             "the herd, unless import.dogs names them.",
                             fmt::join(unknownRoles_, ", ")),
                 "import.dogs"});
    }

    ColumnMap columns_;
    const Dialect& dialect_;
    const ImportSettings& settings_;
    bool geographic_;
    std::size_t x_;
    std::size_t y_;
    TableReader table_;
    TimeColumns times_;
    Collector collector_;
    std::size_t filter_;
    bool polar_;
    std::size_t eastWest_ = hemisphereColumn("E/W");
    std::size_t northSouth_ = hemisphereColumn("N/S");
    std::string lengthUnit_;
    std::set<std::string> unknownRoles_;
};

std::string chosenColumns(const Dialect& dialect, const ImportSettings& settings) {
    return dialect.columns + (dialect.columns.empty() || trimmed(settings.columns).empty() ? "" : ",") +
           settings.columns;
}

} // namespace

Recording readLongTable(std::string_view text, const Dialect& dialect, const ImportSettings& settings,
                        Progress& progress) {
    TextRows rows(text);
    ColumnMap columns = findHeader(rows, chosenColumns(dialect, settings));
    return LongTableReader(rows, std::move(columns), dialect, settings).read(progress);
}

Recording readLongTable(const TextRows& rows, std::vector<Heading> headings, const Dialect& dialect,
                        const ImportSettings& settings, Progress& progress) {
    ColumnMap columns(std::move(headings), chosenColumns(dialect, settings));
    if (const auto problem = columns.problem()) throw NeedsSettings(*problem);
    return LongTableReader(rows, std::move(columns), dialect, settings).read(progress);
}

bool hasLongHeader(std::string_view text) {
    TextRows rows(text);
    return seekHeader(rows, [](std::span<const std::string_view> cells, std::size_t /*line*/) {
        return !ColumnMap(headingsOf(cells), "").problem();
    });
}

} // namespace drover
