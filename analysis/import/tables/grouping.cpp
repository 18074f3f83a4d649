#include "analysis/import/tables/grouping.h"

#include "analysis/import/tables/cell_number.h"
#include "analysis/import/tables/stamp.h"
#include "core/base/text.h"

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace drover {

namespace {

constexpr std::string_view recordingWords = "arena tank video movie task recording sequence";
constexpr std::string_view groupWords = "group herd flock school shoal pen paddock session experiment replicate";
constexpr std::string_view sourceWords = "file path source run rep day date camera cam seq dataset trial clip";

std::size_t hashOf(const TextRows& rows, std::span<const std::size_t> columns) {
    std::size_t hash = 0;
    for (const std::size_t column : columns)
        boost::hash_combine(hash, std::hash<std::string_view>()(rows.cell(column)));
    return hash;
}

std::vector<std::size_t> animalColumns(const ColumnMap& columns) {
    std::vector<std::size_t> all;
    for (const Column column : {Column::trial, Column::clip, Column::id, Column::role, Column::part})
        std::ranges::copy(columns.allFor(column), std::back_inserter(all));
    return all;
}

bool hasId(const TextRows& rows, const ColumnMap& columns) {
    const std::string_view id = rows.cell(columns.index(Column::id));
    return !isMissingCell(id) && id != "-1";
}

/// The rows of a sample of the animals and moments, each with all its repeats.
class RepeatedRows {
public:
    RepeatedRows(TextRows rows, const ColumnMap& columns, std::span<const std::size_t> key)
        : cells_(std::min<std::size_t>(columns.width(), 300)) {
        const std::size_t stride = countLines(rows.rest()) * cells_.size() / 2'000'000 + 1;
        while (rows.next()) {
            if (!hasId(rows, columns) || hashOf(rows, key) % stride != 0) continue;
            keys_.push_back(hashOf(rows, key));
            for (std::size_t column = 0; column < cells_.size(); ++column)
                cells_[column].push_back(hashOf(rows, {&column, 1}));
        }
        repeats_ = keys_.size() - distinct(keys_);
    }

    bool arePartedBy(std::initializer_list<std::size_t> columns) const {
        std::vector<std::size_t> keys = keys_;
        for (const std::size_t column : columns) {
            if (column >= cells_.size()) return false;
            for (std::size_t row = 0; row < keys.size(); ++row) boost::hash_combine(keys[row], cells_[column][row]);
        }
        return 10 * (keys.size() - distinct(keys)) < repeats_;
    }
    /// A measurement parts them too, but has a new value in most rows.
    bool isLabel(std::size_t column) const { return 8 * distinct(cells_[column]) <= keys_.size(); }

private:
    static std::size_t distinct(const std::vector<std::size_t>& hashes) {
        return std::unordered_set(hashes.begin(), hashes.end()).size();
    }

    std::vector<std::size_t> keys_;
    std::vector<std::vector<std::size_t>> cells_; ///< by column
    std::size_t repeats_ = 0;
};

/// As when each treatment counts its replicates from 1. Says whether it found two such columns, and used them.
bool useTwoAsTheTrial(const RepeatedRows& repeated, ColumnMap& columns) {
    std::vector<std::size_t> named;
    for (std::size_t column = 0; column < columns.width(); ++column)
        if (column == columns.index(Column::condition) ||
            (!columns.isUsed(column) && namesRecordings(columns.headings()[column].name)))
            named.push_back(column);
    for (const std::size_t second : named) {
        for (const std::size_t first : named) {
            if (first >= second || !repeated.arePartedBy({first, second}) || !repeated.isLabel(first) ||
                !repeated.isLabel(second))
                continue;
            columns.use(Column::trial, first);
            columns.use(Column::trial, second);
            return true;
        }
    }
    return false;
}

/// Throws NeedsSettings if any two columns together tell the repeats apart.
void askOfTwoColumns(const RepeatedRows& repeated, const ColumnMap& columns) {
    constexpr std::size_t mostPaired = 20;
    for (std::size_t second = 1; second < std::min(columns.width(), mostPaired); ++second)
        for (std::size_t first = 0; first < second && !columns.isUsed(second) && repeated.isLabel(second); ++first)
            if (!columns.isUsed(first) && repeated.isLabel(first) && repeated.arePartedBy({first, second}))
                throw NeedsSettings(
                    fmt::format("many rows repeat an animal and a time, and the columns {} and {} together tell them "
                                "apart. If they name recordings, give --columns trial={}+{}.",
                                inQuotes(columns.headings()[first].text), inQuotes(columns.headings()[second].text),
                                columns.wordFor(first), columns.wordFor(second)));
}

/// Why the same animal has the same time twice, when no column tells.
std::string faultOfTheClock(TextRows rows, const ColumnMap& columns, std::span<const std::size_t> key,
                            std::size_t clock, bool byFrames) {
    const std::vector<std::size_t> animal = animalColumns(columns);
    std::unordered_map<std::size_t, std::size_t> latest;
    std::unordered_set<std::size_t> seen;
    std::unordered_set<double> hours;
    std::string first;
    std::size_t line = 0;
    int standsLessReturns = 0;
    while (rows.next()) {
        const std::size_t moment = hashOf(rows, key);
        const bool stands = std::exchange(latest[hashOf(rows, animal)], moment) == moment;
        if (!hasId(rows, columns) || seen.insert(moment).second) continue;
        standsLessReturns += stands ? 1 : -1;
        if (const auto stamp = parseStamp(rows.cell(clock)); stamp && stamp->clock) hours.insert((*stamp->clock)[0]);
        if (line > 0) continue;
        line = rows.line();
        first = rows.cell(clock);
    }
    const std::optional<Stamp> stamp = parseStamp(first);
    const std::string place = fmt::format("line {}, column {}", line, inQuotes(columns.headings()[clock].text));
    if (standsLessReturns > 0 && byFrames)
        return fmt::format("{}: an id has several rows in frame {}, and in many others. If its column does not name "
                           "single animals, give --columns id=none.",
                           place, inQuotes(first));
    if (stamp && hours.size() == 1 && !(standsLessReturns > 0 && stamp->twoPartClock))
        if (standsLessReturns <= 0 || seen.size() > 3 * static_cast<std::size_t>(standsLessReturns))
            return fmt::format("{}: the hour from {} is repeated, as when the clocks go back from summer time. Export "
                               "the times in UTC or with their zone.",
                               place, inQuotes(first));
    if (standsLessReturns > 0)
        return fmt::format("{}: times such as {} {}, so many fixes of an animal share one. Export the times in full.",
                           place, inQuotes(first),
                           stamp && stamp->twoPartClock ? "have no seconds" : "are rounded too coarsely");
    return fmt::format("{}: the count starts again at {}, as if several recordings were pasted together. Save each in "
                       "its own file, or add a column \"trial\".",
                       place, inQuotes(first));
}

} // namespace

bool isAbout(std::string_view name, std::string_view words) {
    return std::ranges::any_of(split(words, ' '), [&](std::string_view word) {
        return name.starts_with(word) &&
               (name == word ||
                isAmong(name.substr(word.size()), "id name no nr num number idx index file filename path"));
    });
}

bool namesRecordings(std::string_view name) {
    return isAbout(name, recordingWords) || isAbout(name, groupWords) || isAbout(name, sourceWords);
}

bool namesARecording(std::string_view name, std::string_view value) {
    return isAbout(name, recordingWords) ||
           isAmong(lowered(split(value, '.').back()), "mp4 avi mov mkv m4v mts wmv mpg webm");
}

void explainRepeats(const TextRows& rows, ColumnMap& columns, bool byFrames) {
    const Column timed = columns.has(Column::t) ? Column::t : Column::date;
    const std::size_t clock = columns.index(byFrames ? Column::frame : timed);
    std::vector<std::size_t> key = animalColumns(columns);
    key.insert(key.end(), {clock, byFrames ? absentColumn : columns.index(Column::date)});
    const RepeatedRows repeated(rows, columns, key);

    std::optional<std::size_t> unknown;
    for (std::size_t column = 0; column < columns.width(); ++column) {
        if (columns.isIgnored(column) || !repeated.arePartedBy({column}) || !repeated.isLabel(column)) continue;
        const std::string& name = columns.headings()[column].name;
        std::optional<Column> meaning;
        if (namesRecordings(name)) meaning = Column::trial;
        if (isAbout(name, "node part landmark joint marker point") && !columns.has(Column::part))
            meaning = Column::part;
        if (column == columns.index(Column::condition)) meaning = Column::trial;
        if (column == columns.index(Column::kind)) meaning = Column::id; // each class counts its own ids
        if (meaning) {
            columns.use(*meaning, column);
            return;
        }
        if (!unknown && !columns.isUsed(column)) unknown = column;
    }
    if (byFrames && repeated.arePartedBy({columns.index(Column::t)})) {
        columns.drop(Column::frame);
        return;
    } // a counter that wraps round
    if (!unknown && useTwoAsTheTrial(repeated, columns)) return;
    if (!unknown) askOfTwoColumns(repeated, columns);
    if (!unknown)
        throw NeedsSettings(
            fmt::format("{} {}", faultOfTheClock(rows, columns, key, clock, byFrames), keepFirstAdvice));
    const auto with = [&](Column column) {
        return (columns.has(column) ? columns.wordFor(columns.index(column)) + "+" : "") + columns.wordFor(*unknown);
    };
    throw NeedsSettings(
        fmt::format("many rows repeat an animal and a time, and the column {} tells them apart. If it names "
                    "recordings, give --columns trial={}. "
                    "If it names animals, give --columns id={}. If it names body parts, give --columns part={}. {}",
                    inQuotes(columns.headings()[*unknown].text), with(Column::trial), with(Column::id),
                    columns.wordFor(*unknown), keepFirstAdvice));
}

} // namespace drover
