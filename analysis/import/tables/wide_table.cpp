#include "analysis/import/tables/wide_table.h"

#include "analysis/import/tables/pose.h"
#include "analysis/import/tables/time_column.h"
#include "analysis/import/tables/wide_layout.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace drover {

namespace {

/// Whether the two pairs of columns are the corners of a box. x1, y1, x2, y2 may as well be two animals.
bool areCorners(const WideLayout& layout, const ColumnMap& others, TextRows rows) {
    if (!others.hasBox() || layout.points.size() > 2) return false;
    if (others.heading(Column::left).name.size() > 2 || !others.has(Column::right) || others.has(Column::kind) ||
        others.has(Column::confidence))
        return true;
    const std::size_t clock = others.index(others.has(Column::frame) ? Column::frame : Column::t);
    int repeats = 0;
    std::string last;
    for (int row = 0; row < 100 && clock != absentColumn && rows.next(); ++row)
        repeats += std::exchange(last, rows.cell(clock)) == rows.cell(clock) ? 1 : 0;
    return repeats > 25;
}

/// Two animals do not keep the same order along both axes for long.
void askIfOneBox(const Recording& recording, const WideLayout& layout, const ColumnMap& others) {
    const Tracks& tracks = recording.tracks;
    if (layout.points.size() != 2 || !others.has(Column::right) || tracks.frames.size() < 20) return;
    const auto spansABox = [&](const Frame& frame) {
        const auto herd = tracks.herdOf(frame);
        return herd.size() < 2 || (herd[0].x < herd[1].x && herd[0].y < herd[1].y);
    };
    if (std::ranges::all_of(tracks.frames, spansABox))
        throw NeedsSettings(fmt::format("the second point always lies beyond the first. If they are the corners of one "
                                        "box, give --columns left={}. If they are two animals, give --set "
                                        "import.ids=keep.",
                                        others.wordFor(others.index(Column::left))));
}

std::string sharedUnit(const WideLayout& layout, const TableReader& table) {
    std::string unit;
    for (const PointColumns& point : layout.points) {
        for (const std::size_t column : {point.at[0], point.at[1]}) {
            const std::string& own = table.heading(column).unit;
            if (!own.empty() && !unit.empty() && lowered(own) != lowered(unit))
                throw Error(fmt::format("columns are in {} and in {}, but they must share a unit.", inQuotes(unit),
                                        inQuotes(own)));
            if (!own.empty()) unit = own;
        }
    }
    return layout.geographic ? "m" : unit;
}

ColumnMap otherColumns(const WideLayout& layout, bool rowsAreFrames, const ImportSettings& settings) {
    ColumnMap others(layout.headings, settings.columns);
    if (rowsAreFrames) others.drop(Column::t);
    for (std::size_t column = 0;
         column < others.width() && !others.has(Column::trial) && !chooses(settings.columns, "trial"); ++column)
        if (isAmong(layout.headings[column].name, "video arena task recording session"))
            others.use(Column::trial, column);
    return others;
}

std::vector<std::size_t> numericColumns(const WideLayout& layout, const ColumnMap& others) {
    std::vector<std::size_t> numeric;
    for (const PointColumns& point : layout.points)
        numeric.insert(numeric.end(), point.at.begin(), point.at.begin() + 4);
    numeric.push_back(others.index(Column::t));
    return numeric;
}

/// Gives `take` each point of the table's present row, with its place in the layout.
template <class Take>
void readPoints(const WideLayout& layout, const ColumnMap& others, TableReader& table, SeenRow row,
                const ImportSettings& settings, const Take& take) {
    const bool ofParts = !layout.parts.empty();
    for (std::size_t p = 0; p < layout.points.size(); ++p) {
        const auto& [id, at, arena, part] = layout.points[p];
        std::string trial(table.name(others.index(Column::trial)));
        row.trial = trial.append(trial.empty() || arena.empty() ? "" : "/").append(arena);
        row.id = ofParts && others.has(Column::id) ? table.name(others.index(Column::id)) : id;
        row.at.position = {table.number(at[0]), table.number(at[1])};
        if (!ofParts) row.at.velocity = {table.number(at[2]), table.number(at[3])};
        if (settings.minConfidence) row.confidence = table.number(at[4]);
        take(row, p);
    }
}

} // namespace

bool hasWideHeader(std::string_view text) {
    TextRows rows(text);
    const std::optional<WideLayout> layout = seekLayout(rows);
    if (!layout) return false;
    // "GPS Latitude" and "Iridium Latitude" say where a position is from, and not whose it is.
    if (layout->geographic && std::ranges::all_of(layout->points, [](const PointColumns& point) {
            const std::string owner = lowered(point.id);
            return std::ranges::any_of(split(owner, ' '), [](std::string_view word) {
                return isAmong(
                    word, "gps gnss iridium argos globalstar fix raw filtered smoothed estimated predicted corrected");
            });
        }))
        return false;
    const ColumnMap others(layout->headings, "");
    // "pos_x, pos_y" or "x1, y1, x2, y2" beside an id are one animal's point or box.
    return (!others.has(Column::id) || !layout->parts.empty()) && !others.has(Column::x) && !others.has(Column::lat) &&
           !areCorners(*layout, others, rows);
}

Recording readWideTable(std::string_view text, bool rowsAreFrames, const ImportSettings& settings, Progress& progress) {
    TextRows rows(text);
    const std::optional<WideLayout> layout = seekLayout(rows);
    if (!layout) throw Error("there is no header with pairs of columns such as x1, y1.");
    if (!layout->problem.empty()) throw Error(fmt::format("line {}: {}", rows.line(), layout->problem));
    const ColumnMap others = otherColumns(*layout, rowsAreFrames, settings);
    TableReader table(rows, layout->headings, numericColumns(*layout, others), settings.decimal);
    const TimeColumns times(table, others, settings);
    const bool counts = !times.hasFrames() && !times.hasTimes();
    Collector collector(settings, times.hasFrames() || counts, times.hasTimes());
    Recording& recording = collector.recording();
    recording.conventions.geographic = layout->geographic;
    times.describe(table, recording);
    recording.conventions.report.columns = others.fates();
    for (const PointColumns& point : layout->points)
        for (std::size_t slot = 0; slot < point.at.size(); ++slot)
            if (point.at[slot] != absentColumn)
                recording.conventions.report.columns[point.at[slot]].use =
                    std::array{"x", "y", "vx", "vy", "confidence"}[slot];
    if (counts && !rowsAreFrames)
        recording.warnings.push_back(
            {"rows_as_frames",
             "The table has no column for the frame or the time, so each row is taken as the next frame.",
             "import.columns"});

    std::optional<Poses> poses;
    if (!layout->parts.empty()) poses.emplace(layout->parts, settings, -infinity);
    for (std::size_t count = 0; table.next(collector, progress); ++count) {
        SeenRow row{.clip = table.name(others.index(Column::clip)),
                    .line = table.line(),
                    .condition = table.label(others.index(Column::condition))};
        const bool possible = times.read(table, row.at);
        if (counts) row.at.frame = static_cast<double>(count);
        readPoints(*layout, others, table, row, settings, [&](const SeenRow& seen, std::size_t point) {
            if (!possible) {
                collector.leaveOut("an impossible time", seen);
            } else if (poses) {
                if (point % layout->parts.size() == 0) poses->begin(seen);
                poses->add(layout->points[point].part, seen.at.position, seen.confidence);
                collector.takeCondition(seen);
            } else {
                collector.add(seen);
            }
        });
    }
    if (poses) std::move(*poses).deliver(collector);
    Recording read = std::move(collector).finish(sharedUnit(*layout, table));
    if (settings.ids == IdsAre::detect) askIfOneBox(read, *layout, others);
    return read;
}

} // namespace drover
