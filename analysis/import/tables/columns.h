#pragma once

#include "analysis/recording/recording.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace drover {

/// What a column of a long table can hold.
enum class Column : std::uint8_t {
    trial,
    clip,
    frame,
    t,
    id,
    role,
    x,
    y,
    vx,
    vy,
    lengthUnit,
    density,
    filled,
    periodX,
    periodY,
    source,
    date,
    lon,
    lat,
    speed,
    heading,
    confidence,
    kind,
    axis,
    facing,
    length,
    width,
    height,
    left,
    top,
    right,
    bottom,
    lost,
    part,
    condition,
    zone,
    state,
    count
};

/// A header cell taken apart: "Pos X (cm)" has the name "posx" and the unit "cm".
struct Heading {
    std::string text;
    std::string name; ///< lower case, letters and digits only
    std::string unit;
};

Heading parseHeading(std::string_view cell);
std::vector<Heading> headingsOf(std::span<const std::string_view> cells);
/// Whether a column of that Heading::name would be taken for something.
bool isUsualName(std::string_view name);
/// Whether import.columns names the column for `key`.
bool chooses(std::string_view columns, std::string_view key);
/// The same, for x, a longitude or the side of a box.
bool choosesAPosition(std::string_view columns);
/// The same, but for a longitude.
bool choosesX(std::string_view columns);
/// "Pos X" for "Pos X (cm)".
std::string_view withoutUnit(std::string_view cell);
/// "cm" for "(cm)" or "[cm]".
std::string_view trimmedBrackets(std::string_view cell);

inline constexpr std::size_t absentColumn = SIZE_MAX;

/// Which column of a table holds what.
class ColumnMap {
public:
    /// Matches `headings` by the usual names. `chosen` is import.columns, and comes first.
    /// Throws UsageError if that is malformed.
    ColumnMap(std::vector<Heading> headings, std::string_view chosen);

    bool has(Column column) const { return index(column) != absentColumn; }
    std::size_t index(Column column) const { return indices_[static_cast<std::size_t>(column)]; }
    const Heading& heading(Column column) const { return headings_[index(column)]; }
    std::size_t width() const { return headings_.size(); }
    const std::vector<Heading>& headings() const { return headings_; }
    std::size_t matches() const;
    /// The position is the middle of `left` and `right`, or half a `width` from `left`.
    bool hasBox() const { return has(Column::left); }
    /// The columns that together name a trial or an animal.
    std::vector<std::size_t> allFor(Column column) const;
    bool isUsed(std::size_t index) const;
    /// How import.columns can name the column at `index`, in a word that a shell leaves alone.
    std::string wordFor(std::size_t index) const;

    /// Which columns are used, in words.
    std::string summary() const;
    /// They begin as those of the tracks table do.
    bool areDroversOwn() const { return index(Column::role) == 5 && index(Column::lengthUnit) == 10; }
    void drop(Column column) { indices_[static_cast<std::size_t>(column)] = absentColumn; }
    /// A trial or an id that has a column already is joined from both.
    void use(Column column, std::size_t index);

    /// The column of behavioural states; absentColumn if there is none. Unless it is chosen it does not count as used,
    /// since a column of that name may turn out to mark lost animals or the like.
    std::size_t ofStates() const;

    /// Each column's use, in their order.
    std::vector<ColumnFate> fates() const;
    /// Whether the user has said that it means nothing.
    bool isIgnored(std::size_t index) const { return std::ranges::count(ignored_, index) > 0; }
    /// Why these columns are not enough for tracks, and how to mend that; none if they are.
    std::optional<std::string> problem() const;

    /// Where a date and perhaps a time are spread over columns of numbers; absentColumn for those that are not there.
    struct TimeParts {
        std::size_t year, month, day, dayOfYear, hour, minute, second;
    };
    /// They become a part of the time.
    void useTimeParts(const TimeParts& parts);
    const std::optional<TimeParts>& timeParts() const { return timeParts_; }

    bool rowsAreFrames = false; ///< each row of an animal is its next frame
    std::string lostValue;      ///< the cell in the column `lost` that marks a row; empty for any true or non-zero one
    bool inDegreesAndMinutes = false; ///< a latitude of 4807.038 is 48° 7.038′
    /// Words such as NA that are names in their column, and no missing values.
    std::set<std::pair<std::size_t, std::string>> nameWords;

private:
    void choose(std::string_view chosen);
    void chooseOne(const std::string& key, std::string_view name);
    void matchByName(Column column);
    void settleBox(std::string_view chosen);
    std::size_t find(std::string_view name) const;

    std::vector<Heading> headings_;
    std::array<std::size_t, static_cast<std::size_t>(Column::count)> indices_{};
    std::vector<std::pair<Column, std::size_t>> joined_;
    std::vector<Column> unread_;
    std::vector<std::size_t> ignored_;
    std::optional<TimeParts> timeParts_;
    std::optional<std::string> problem_;
};

} // namespace drover
