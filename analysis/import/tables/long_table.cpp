#include "analysis/import/tables/long_table.h"

#include "analysis/import/tables/body_columns.h"
#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/column_content.h"
#include "analysis/import/tables/column_effects.h"
#include "analysis/import/tables/extra_cells.h"
#include "analysis/import/tables/grouping.h"
#include "analysis/import/tables/headings.h"
#include "analysis/import/tables/long_header.h"
#include "analysis/import/tables/pose.h"
#include "analysis/import/tables/position_columns.h"
#include "analysis/import/tables/time_column.h"
#include "analysis/import/tables/unit_names.h"
#include "core/base/table.h"
#include "core/base/text.h"
#include "core/geo/earth.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace drover {

namespace {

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
        : columns_(std::move(columns)), dialect_(dialect), settings_(settings), positions_(columns_),
          table_(rows, columns_.headings(),
                 {positions_.x(), positions_.y(), at(Column::t), at(Column::vx), at(Column::vy)}, settings.decimal),
          times_(table_, columns_, settings),
          collector_(settings, times_.hasFrames() || !times_.hasTimes(), times_.hasTimes()),

          // A collar's own speed and heading are of an instant, so its path serves better.
          polar_(columns_.has(Column::speed) && columns_.has(Column::heading) && !columns_.has(Column::vx) &&
                 !positions_.areGeographic()) {
        for (const Dialect::Filter& filter : dialect.filters)
            if (const std::size_t column = indexOf(columns_.headings(), filter.name);
                column != absentColumn && (filter.marks != Dialect::Filter::blank || table_.hasValues(column)))
                filters_.emplace_back(column, filter);
        if (settings.keepsExtras || columns_.ofStates() != absentColumn)
            extras_.emplace(columns_, settings.keepsExtras, collector_.recording().extras);
        if (!columns_.has(Column::part)) return;
        for (TextRows rest = table_.rows(); rest.next() && parts_.size() <= 1000;)
            if (const std::string_view part = rest.cell(at(Column::part));
                !part.empty() && part != table_.heading(at(Column::part)).text && partNamed(part) == parts_.end())
                parts_.emplace_back(part);
        if (!parts_.empty()) poses_.emplace(parts_, settings, -infinity);
    }

    Recording read(Progress& progress) && {
        collector_.recording().conventions.geographic = positions_.areGeographic();
        if (!readPlainly(progress))
            while (table_.next(collector_, progress)) readRow();
        if (poses_) std::move(*poses_).deliver(collector_);
        if (collector_.size() == 0 && positions_.areGeographic() &&
            collector_.recording().leftOut.counts.contains("an impossible latitude or longitude"))
            throw NeedsSettings(fmt::format(
                "no row has a possible latitude and longitude. If they are metres on a map, give --columns x={},y={}.",
                columns_.wordFor(positions_.x()), columns_.wordFor(positions_.y())));
        describe(collector_.recording());
        const std::string unit = lengthUnit();
        Recording recording = std::move(collector_).finish(unit);
        recording.tracks.units.inFile.origin = place_;
        if (polar_) resolveHeadings(recording, table_.heading(at(Column::heading)), settings_.heading);
        scaleVelocities(recording, unit);
        settleBodies(recording, table_, columns_, unit, settings_.heading);
        if (!choosesX(settings_.columns) && !choosesX(dialect_.columns)) positions_.askIfDegrees(recording);
        return recording;
    }

private:
    std::size_t at(Column column) const { return columns_.index(column); }

    double number(Column column) const { return table_.number(at(column)); }

    bool readPlainly(Progress& progress) {
        constexpr std::array others{
            Column::trial,   Column::clip,    Column::role,   Column::lengthUnit, Column::density, Column::filled,
            Column::periodX, Column::periodY, Column::source, Column::confidence, Column::kind,    Column::axis,
            Column::facing,  Column::length,  Column::left,   Column::lost,       Column::part,    Column::condition};
        PlainLayout layout{columns_.width(),
                           table_.rows().separator(),
                           positions_.x(),
                           positions_.y(),
                           at(Column::vx),
                           at(Column::vy),
                           0,
                           0,
                           at(Column::id)};
        if (extras_ || columns_.rowsAreFrames || !columns_.nameWords.empty() || positions_.areGeographic() || polar_ ||
            !filters_.empty() || ids_.size() > 1 || table_.decimalMark() != '.' || layout.separator == ' ' ||
            !times_.place(layout) || std::ranges::any_of(others, [&](Column column) { return columns_.has(column); }))
            return false;
        std::optional<TracksBuilder::Columns> rows = readPlainRows(table_.rows().rest(), layout, progress);
        if (rows) collector_.adopt(std::move(*rows));
        return rows.has_value();
    }

    std::string_view nameAt(std::size_t column) const {
        const std::string_view name = table_.name(column);
        return name.empty() && !columns_.nameWords.empty() &&
                       columns_.nameWords.contains({column, std::string(table_.cell(column))})
                   ? table_.cell(column)
                   : name;
    }

    /// The names in several columns, with slashes between. They are kept in `joint`.
    std::string_view nameIn(std::span<const std::size_t> columns, std::string& joint) const {
        if (columns.size() < 2 || (columns[0] == at(Column::id) && nameAt(columns[0]).empty()))
            return columns.empty() ? "" : nameAt(columns[0]);
        joint = nameAt(columns[0]);
        for (const std::size_t column : columns.subspan(1)) joint.append("/").append(nameAt(column));
        return joint;
    }

    /// Why the present row is no observation; empty if it is one.
    std::string_view markedAs() const {
        const std::string_view lost = table_.cell(at(Column::lost));
        if (!columns_.lostValue.empty() && lowered(lost) == lowered(columns_.lostValue)) return lostCause_;
        if (columns_.lostValue.empty() && !lost.empty() &&
            (table_.flag(at(Column::lost)) || parseNumber(lost, table_.decimalMark()).value_or(0) != 0) &&
            !isMissingCell(lost))
            return "a mark as lost";
        for (const auto& [column, filter] : filters_) {
            const bool blank = isMissingCell(table_.cell(column));
            if (filter.marks == Dialect::Filter::blank
                    ? blank
                    : !blank && table_.flag(column) == (filter.marks == Dialect::Filter::yes))
                return filter.cause;
        }
        return {};
    }

    void readRow() {
        SeenRow row{.at = {.position = positions_.read(table_),
                           .velocity = {number(polar_ ? Column::speed : Column::vx),
                                        number(polar_ ? Column::heading : Column::vy)},
                           .density = number(Column::density),
                           .filled = table_.flag(at(Column::filled)),
                           .body = bodyInRow(table_, columns_)},
                    .id = nameIn(ids_, id_),
                    .kind = table_.name(at(Column::kind)),
                    .trial = nameIn(trials_, trial_),
                    .clip = nameAt(at(Column::clip)),
                    .line = table_.line(),
                    .condition = nameAt(at(Column::condition)).empty() ? table_.label(at(Column::condition))
                                                                       : nameAt(at(Column::condition))};
        if (extras_) row.at.extra = extras_->take(table_);
        if (settings_.minConfidence) row.confidence = number(Column::confidence);
        if (row.at.density < 0) table_.refuse(at(Column::density), "a density of 0 or more");
        if (collector_.size() == 0 && lengthUnit_.empty()) readWholeTableCells();
        if (const std::string_view unit = table_.cell(at(Column::lengthUnit));
            unit != lengthUnit_ && !unit.empty() && lowered(unit) != lowered(lengthUnit_))
            table_.refuse(at(Column::lengthUnit), fmt::format("the unit of the first row, {},", inQuotes(lengthUnit_)));

        const std::string_view roleName = table_.cell(at(Column::role));
        const std::optional<Role> role = roleNamed(roleName);
        if (!role) row.kind = roleName;
        if (!role && unknownRoles_.size() < 10 && !chosenRole(settings_, {}, roleName))
            unknownRoles_.insert(inQuotes(roleName));
        row.role = role.value_or(Role::sheep);
        row.statesRole = role && !roleName.empty();

        if (const std::string_view cause = markedAs(); !cause.empty())
            collector_.leaveOut(cause, row);
        else if (!times_.read(table_, row.at))
            collector_.leaveOut("an impossible time", row);
        else
            take(row);
    }

    void take(SeenRow row) {
        if (columns_.rowsAreFrames)
            row.at.frame =
                rowsSeen_[fmt::format("{}\n{}\n{}\n{}", row.trial, row.clip, row.id, table_.cell(at(Column::part)))]++;
        poses_ ? addPart(row) : collector_.add(row);
    }

    /// In any letter case.
    std::vector<std::string>::iterator partNamed(std::string_view name) {
        const auto exact = std::ranges::find(parts_, name);
        return exact != parts_.end() ? exact : std::ranges::find(parts_, lowered(name), lowered);
    }

    void addPart(SeenRow row) {
        const auto part = partNamed(table_.cell(at(Column::part)));
        if (part == parts_.end()) {
            collector_.leaveOut("no name of a body part", row);
            return;
        }
        row.at.velocity = {missing, missing};
        collector_.takeCondition(row);
        poses_->begin(row, true);
        poses_->add(static_cast<std::size_t>(part - parts_.begin()), row.at.position, row.confidence);
    }

    void readWholeTableCells() {
        Tracks& tracks = collector_.recording().tracks;
        lengthUnit_ = table_.cell(at(Column::lengthUnit));
        tracks.simulated = lowered(table_.cell(at(Column::source))) == "simulated";
        const auto period = [this](Column column) { return number(column) > 0 ? number(column) : 0.0; };
        tracks.period = {period(Column::periodX), period(Column::periodY)};
        if (positions_.areGeographic() || !columns_.areDroversOwn() || lengthUnit_ != "m") return;
        const Vec2 degrees{number(Column::lon), number(Column::lat)};
        if (const Vec2 metres = positions_.read(table_); isOnEarth(degrees) && length(metres) < radiusOfASite)
            place_ = originOf(degrees, metres);
    }

    std::string lengthUnit() const {
        if (positions_.areGeographic()) return "m";
        const std::string& xUnit = table_.heading(positions_.x()).unit;
        const std::string& yUnit = table_.heading(positions_.y()).unit;
        if (!xUnit.empty() && !yUnit.empty() && lowered(xUnit) != lowered(yUnit))
            throw Error(fmt::format("x is in {} and y is in {}, but they must share a unit.", inQuotes(xUnit),
                                    inQuotes(yUnit)));
        if (!lengthUnit_.empty()) return std::string(withoutFormulaGuard(lengthUnit_));
        return xUnit.empty() ? dialect_.unit : xUnit;
    }

    /// To the unit of the positions a second, if the header gives another, such as km/h.
    void scaleVelocities(Recording& recording, const std::string& unit) const {
        Tracks& tracks = recording.tracks;
        if (tracks.velocity.empty()) return;
        const std::vector<std::string_view> parts =
            split(table_.heading(at(polar_ ? Column::speed : Column::vx)).unit, '/');
        if (parts.size() != 2) return;
        const double lengths = metresIn(parts[0]) && metresIn(unit) ? *metresIn(parts[0]) / *metresIn(unit) : 1;
        const bool saysFrame = isAmong(lowered(trimmed(parts[1])), "frame fr f step");
        if (saysFrame || secondsIn(parts[1])) recording.conventions.velocitiesPerFrame = saysFrame;
        const bool perFrame = saysFrame && times_.hasTimes();
        const Cadence cadence = cadenceOf(tracks);
        const double factor = lengths / (perFrame ? cadence.interval / static_cast<double>(cadence.stride)
                                                  : secondsIn(parts[1]).value_or(1));
        for (Vec2& velocity : tracks.velocity) velocity = factor * velocity;
    }

    void describe(Recording& recording) const {
        recording.conventions.yDown = dialect_.yDown;
        recording.conventions.leavesIdsOut = columns_.has(Column::id) && !poses_;
        if (columns_.hasBox()) recording.understood.emplace_back("a position is the centre of a box");
        recording.understood.push_back(columns_.summary());
        if (columns_.inDegreesAndMinutes)
            recording.understood.emplace_back("latitudes and longitudes are degrees and minutes run together");
        recording.conventions.report.columns = columns_.fates();
        if (columns_.ofStates() != absentColumn)
            recording.conventions.report.columns[columns_.ofStates()].use = "state";
        for (const auto& [column, filter] : filters_) recording.conventions.report.columns[column].use = "lost";
        for (std::size_t column = 0; column < columns_.width() && positions_.areGeographic(); ++column)
            if (isAmong(columns_.headings()[column].text, "N/S E/W"))
                recording.conventions.report.columns[column].use = "hemisphere";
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
    PositionColumns positions_;
    TableReader table_;
    TimeColumns times_;
    Collector collector_;
    bool polar_;
    std::vector<std::pair<std::size_t, Dialect::Filter>> filters_;
    std::vector<std::size_t> ids_ = columns_.allFor(Column::id);
    std::vector<std::size_t> trials_ = columns_.allFor(Column::trial);
    std::string id_;
    std::string trial_;
    std::vector<std::string> parts_;
    std::optional<Poses> poses_;
    std::optional<ExtraCells> extras_;
    std::string lengthUnit_;
    std::optional<Vec2> place_; ///< of a tracks table that has both metres and degrees
    std::set<std::string> unknownRoles_;
    std::map<std::string, double> rowsSeen_; ///< of each animal
    std::string lostCause_ = columns_.has(Column::lost)
                                 ? fmt::format("{} in the column {}", inQuotes(columns_.lostValue),
                                               inQuotes(columns_.heading(Column::lost).text))
                                 : "";
};

std::string chosenColumns(const Dialect& dialect, const ImportSettings& settings) {
    return dialect.columns + (dialect.columns.empty() || trimmed(settings.columns).empty() ? "" : ",") +
           settings.columns;
}

/// A large table is judged by a sample of its rows. None if that cannot be read alone.
std::optional<Recording> readSample(const TextRows& rows, const ColumnMap& columns, const Dialect& dialect,
                                    const ImportSettings& settings, Progress& progress) {
    try {
        return LongTableReader(rows, columns, dialect, settings).read(progress);
    } catch (const Error&) {
        return std::nullopt;
    }
}

Recording readRows(const TextRows& rows, ColumnMap columns, const Dialect& dialect, const ImportSettings& settings,
                   Progress& progress) {
    constexpr std::size_t judgedBytes = 1U << 21U;
    constexpr int mostRounds = 6;
    if (!choosesX(chosenColumns(dialect, settings))) tellCornersFromCentres(rows, columns);
    std::string store;
    const TextRows sample = rows.sample(judgedBytes, store);
    ImportSettings keeping = settings;
    keeping.keepsExtras = true;
    for (int round = 1;; ++round) {
        // Drover's own table has been judged already.
        const bool judges = round < mostRounds && !ExtraCells::columnsOf(columns).empty() && !columns.areDroversOwn();
        const auto matters = [&](const Recording& read) {
            return !losesMuchToRepeats(read) && useColumnsThatMatter(read, columns, settings);
        };
        if (const auto some =
                judges && !store.empty() ? readSample(sample, columns, dialect, keeping, progress) : std::nullopt;
            some && matters(*some))
            continue;
        Recording recording =
            LongTableReader(rows, columns, dialect, judges && store.empty() ? keeping : settings).read(progress);
        if (settings.repeats == Repeats::explain && losesMuchToRepeats(recording) && round < mostRounds) {
            explainRepeats(rows, columns, recording.conventions.numberedFrames);
            continue;
        }
        if (judges && store.empty() && matters(recording)) continue;
        if (settings.keepsExtras || !judges || !store.empty()) return recording;
        if (columns.ofStates() != absentColumn) return LongTableReader(rows, columns, dialect, settings).read(progress);
        recording.extras = {};
        recording.tracks.extra = {};
        return recording;
    }
}

} // namespace

Recording readLongTable(std::string_view text, const Dialect& dialect, const ImportSettings& settings,
                        Progress& progress) {
    TextRows rows(text);
    ColumnMap columns = findHeader(rows, chosenColumns(dialect, settings));
    return readRows(rows, std::move(columns), dialect, settings, progress);
}

Recording readLongTable(const TextRows& rows, std::vector<Heading> headings, const Dialect& dialect,
                        const ImportSettings& settings, Progress& progress) {
    ColumnMap columns = columnsByContent(rows, std::move(headings), chosenColumns(dialect, settings));
    if (const auto problem = columns.problem()) throw NeedsSettings(*problem);
    return readRows(rows, std::move(columns), dialect, settings, progress);
}

bool hasLongHeader(std::string_view text) {
    TextRows rows(text);
    return seekHeader(rows, [](std::span<const std::string_view> cells, std::size_t /*line*/) {
        return !ColumnMap(headingsOf(cells), "").problem();
    });
}

} // namespace drover
