#include "analysis/read/long_table.h"

#include "analysis/read/cell_number.h"
#include "analysis/read/columns.h"
#include "analysis/read/text_table.h"
#include "analysis/read/unit_names.h"
#include "core/base/table.h"
#include "core/base/text.h"
#include "core/tracks/tracks_builder.h"

#include <fmt/format.h>

#include <set>

namespace drover {
namespace {

constexpr int mostTitleRows = 100;
constexpr double largestNumber = 1e15; // whole numbers are exact up to here, and squares cannot overflow

bool isData(std::span<const std::string_view> cells) {
    const auto numbers =
        std::ranges::count_if(cells, [](std::string_view cell) { return parseNumber(cell) || parseNumber(cell, ','); });
    return numbers >= 3 || (numbers == 2 && cells.size() <= 4);
}

/// Leaves `rows` just before the first row of data.
ColumnMap findHeader(TextRows& rows, const std::string& chosen) {
    std::optional<ColumnMap> best;
    std::size_t bestLine = 0;
    TextRows ahead = rows;
    for (int row = 0; row < mostTitleRows; ++row) {
        const TextRows before = ahead;
        if (!ahead.next()) break;
        const bool data = isData(ahead.cells());
        if (data && best && best->matches() > 0) break;
        const std::vector<std::string_view> unnamed(ahead.cells().size());
        const ColumnMap columns(data ? unnamed : ahead.cells(), chosen);
        if (!columns.problem()) {
            rows = data ? before : ahead;
            return columns;
        }
        if (data && !best)
            throw Error(fmt::format("line {}: the table has no header. Say which column is which, counting from 1, "
                                    "such as --columns frame=1,id=2,x=3,y=4 (import.columns).",
                                    ahead.line()));
        if (data || (best && columns.matches() < best->matches())) continue;
        best = columns;
        bestLine = ahead.line();
    }
    if (!best) throw Error("the file is empty.");
    throw Error(fmt::format("line {}: {}", bestLine, best->problem().value_or("")));
}

std::optional<Role> roleNamed(std::string_view cell) {
    const std::string name = lowered(cell);
    if (isMissingCell(name) || name == "herd" || name == "ewe") return Role::sheep;
    if (name == "sheepdog" || name == "predator") return Role::dog;
    const auto* found = std::ranges::find(roleNames, name);
    return found != roleNames.end() ? std::optional(static_cast<Role>(found - roleNames.begin())) : std::nullopt;
}

class LongTableReader {
public:
    LongTableReader(std::string_view text, const ImportSettings& settings)
        : rows_(text), columns_(findHeader(rows_, settings.columns)) {
        for (const Column column : {Column::frame, Column::t})
            if (columns_.has(column) && isEmpty(column)) columns_.drop(column);
        if (settings.fps && columns_.has(Column::frame)) columns_.drop(Column::t);
        if (settings.decimal == DecimalMark::detect)
            detectDecimalMark();
        else
            decimalMark_ = settings.decimal == DecimalMark::comma ? ',' : '.';
        if (columns_.has(Column::t)) readTimeUnit();
    }

    Recording read(Progress& progress) && {
        for (std::size_t row = 0; rows_.next(); ++row) {
            if (row % 4096 == 0) progress.advance(rows_.fractionRead());
            readRow();
        }
        if (builder_.size() == 0 && recording_.leftOut.empty()) throw Error("the table has a header but no rows.");
        if (builder_.size() == 0)
            throw Error(fmt::format("no row can be used: {}.", recording_.leftOut.begin()->first));
        auto [tracks, duplicates] = std::move(builder_).build();
        if (duplicates > 0) recording_.leftOut["a second row for one animal in one frame"] = duplicates;
        recording_.tracks = std::move(tracks);
        describe();
        return std::move(recording_);
    }

private:
    static std::string_view cellOf(const TextRows& rows, std::size_t index) {
        return index < rows.cells().size() ? rows.cells()[index] : std::string_view();
    }
    std::string_view cell(Column column) const { return cellOf(rows_, columns_.index(column)); }

    bool isEmpty(Column column) const {
        for (TextRows ahead = rows_; ahead.next();)
            if (!isMissingCell(cellOf(ahead, columns_.index(column)))) return false;
        return true;
    }

    void detectDecimalMark() {
        std::optional<std::string> doubt;
        for (TextRows ahead = rows_; ahead.next();) {
            for (const Column column : {Column::x, Column::y, Column::t, Column::vx, Column::vy}) {
                const std::string_view text = cellOf(ahead, columns_.index(column));
                if (text.find_first_of(".,") == std::string_view::npos) continue;
                if (const auto mark = provenDecimalMark(text)) {
                    decimalMark_ = *mark;
                    return;
                }
                if (!doubt && text.find(',') != std::string_view::npos && cellNumber(text, ','))
                    doubt = fmt::format("line {}: the comma in {} could mark decimals or thousands. Set import.decimal "
                                        "to comma or point.",
                                        ahead.line(), inQuotes(text));
            }
        }
        if (doubt && rows_.separator() != ';') throw Error(*doubt);
        decimalMark_ = doubt ? ',' : '.';
    }

    void readTimeUnit() {
        const Heading& heading = columns_.heading(Column::t);
        const std::optional<double> seconds = heading.unit.empty() ? 1 : secondsIn(heading.unit);
        if (!seconds)
            throw Error(fmt::format("the column {} has a unit of time that is none of s, ms, min and h. If it counts "
                                    "frames, say so with --columns frame=NAME.",
                                    inQuotes(heading.text)));
        secondsPerUnit_ = *seconds;
    }

    [[noreturn]] void refuse(Column column, std::string_view wanted) const {
        const std::string& name = columns_.heading(column).text;
        throw Error(fmt::format("line {}, column {}: found {}, where {} is needed.", rows_.line(),
                                name.empty() ? std::to_string(columns_.index(column) + 1) : inQuotes(name),
                                inQuotes(cell(column)), wanted));
    }

    double number(Column column) const {
        if (!columns_.has(column)) return missing;
        const std::optional<double> value = cellNumber(cell(column), decimalMark_);
        if (!value) refuse(column, "a number");
        if (std::abs(*value) > largestNumber) refuse(column, "a number within ±10¹⁵");
        return *value;
    }

    /// An id, a trial or a clip. A spreadsheet or pandas may have turned 3 into 3.0.
    std::string_view name(Column column) const {
        const std::string_view text = withoutFormulaGuard(cell(column));
        const bool whole = text.size() > 2 && text.back() == '0' && text[text.size() - 2] == decimalMark_;
        return whole && parseNumber(text, decimalMark_) ? text.substr(0, text.size() - 2) : text;
    }

    bool repeatsTheHeader() const {
        return !cell(Column::x).empty() && cell(Column::x) == columns_.heading(Column::x).text &&
               cell(Column::y) == columns_.heading(Column::y).text;
    }

    void checkWidth() const {
        const auto& cells = rows_.cells();
        if (cells.size() <= columns_.width()) return;
        if (std::ranges::all_of(std::span(cells).subspan(columns_.width()), &std::string_view::empty)) return;
        throw Error(fmt::format("line {}: found {} cells, where the header has {}.", rows_.line(), cells.size(),
                                columns_.width()));
    }

    void readRow() {
        if (repeatsTheHeader()) return;
        checkWidth();
        Observation row{.frame = number(Column::frame),
                        .time = secondsPerUnit_ * number(Column::t),
                        .position = {number(Column::x), number(Column::y)},
                        .velocity = {number(Column::vx), number(Column::vy)},
                        .density = number(Column::density)};
        if (row.frame != std::floor(row.frame) && !std::isnan(row.frame)) refuse(Column::frame, "a whole number");
        if (row.density < 0) refuse(Column::density, "a density of 0 or more");
        const bool timed = columns_.has(Column::t) ? !std::isnan(row.time) : columns_.has(Column::frame);
        if (!isFinite(row.position))
            ++recording_.leftOut["no position"];
        else if (!timed || (columns_.has(Column::frame) && std::isnan(row.frame)))
            ++recording_.leftOut["no time or frame"];
        else
            add(row);
    }

    void add(Observation& row) {
        if (builder_.size() == 0) readWholeTableCells();
        if (cell(Column::lengthUnit) != lengthUnit_ && !cell(Column::lengthUnit).empty() &&
            lowered(cell(Column::lengthUnit)) != lowered(lengthUnit_))
            refuse(Column::lengthUnit, fmt::format("the unit of the first row, {},", inQuotes(lengthUnit_)));
        if (builder_.size() == 0 || name(Column::trial) != trial_ || name(Column::clip) != clipName_) {
            trial_ = name(Column::trial);
            clipName_ = name(Column::clip);
            clip_ = builder_.clip(trial_.empty() ? "1" : trial_, clipName_.empty() ? "1" : clipName_);
        }
        const std::optional<Role> role = roleNamed(cell(Column::role));
        if (!role && unknownRoles_.size() < 10) unknownRoles_.insert(inQuotes(cell(Column::role)));
        row.clip = clip_;
        row.animal =
            builder_.animal(isMissingCell(cell(Column::id)) ? "" : name(Column::id), role.value_or(Role::sheep));
        const std::string filled = lowered(cell(Column::filled));
        row.filled = filled == "true" || filled == "1" || filled == "yes";
        builder_.add(row);
    }

    void readWholeTableCells() {
        lengthUnit_ = cell(Column::lengthUnit);
        simulated_ = lowered(cell(Column::source)) == "simulated";
        const auto period = [this](Column column) { return number(column) > 0 ? number(column) : 0.0; };
        period_ = {period(Column::periodX), period(Column::periodY)};
    }

    void describe() {
        Tracks& tracks = recording_.tracks;
        const std::string& xUnit = columns_.heading(Column::x).unit;
        const std::string& yUnit = columns_.heading(Column::y).unit;
        if (!xUnit.empty() && !yUnit.empty() && lowered(xUnit) != lowered(yUnit))
            throw Error(fmt::format("x is in {} and y is in {}, but they must share a unit.", inQuotes(xUnit),
                                    inQuotes(yUnit)));
        tracks.units.length = unconvertedUnit(lengthUnit_.empty() ? xUnit : withoutFormulaGuard(lengthUnit_));
        tracks.units.time = columns_.has(Column::t) ? "s" : "frame";
        tracks.period = period_;
        tracks.simulated = simulated_;
        recording_.format = "long table";
        if (columns_.has(Column::t)) recording_.timeSource = "the column " + inQuotes(columns_.heading(Column::t).text);
        if (!unknownRoles_.empty())
            recording_.warnings.push_back(fmt::format(
                "The role column has {}, which is none of sheep, dog, shepherd and other. These count as the herd.",
                fmt::join(unknownRoles_, ", ")));
    }

    TextRows rows_;
    ColumnMap columns_;
    char decimalMark_ = '.';
    double secondsPerUnit_ = 1;

    TracksBuilder builder_;
    Recording recording_;
    std::string trial_;
    std::string clipName_;
    std::uint32_t clip_ = 0;
    std::string lengthUnit_;
    Vec2 period_;
    bool simulated_ = false;
    std::set<std::string> unknownRoles_;
};

} // namespace

Recording readLongTable(std::string_view text, const ImportSettings& settings, Progress& progress) {
    return LongTableReader(text, settings).read(progress);
}

} // namespace drover
