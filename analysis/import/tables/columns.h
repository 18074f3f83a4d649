#pragma once

#include <array>
#include <cstdint>
#include <optional>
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
/// Whether import.columns names the column for `key`.
bool chooses(std::string_view columns, std::string_view key);
/// The same, for x or for the side of a box.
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
    void drop(Column column) { indices_[static_cast<std::size_t>(column)] = absentColumn; }
    /// A trial or an id that has a column already is joined from both.
    void use(Column column, std::size_t index);

    /// Why these columns are not enough for tracks, and how to mend that; none if they are.
    std::optional<std::string> problem() const;

private:
    void choose(std::string_view chosen);
    void matchByName(Column column);
    void settleBox(std::string_view chosen);
    std::size_t find(std::string_view name) const;

    std::vector<Heading> headings_;
    std::array<std::size_t, static_cast<std::size_t>(Column::count)> indices_{};
    std::vector<std::pair<Column, std::size_t>> joined_;
    std::vector<Column> unread_;
    std::optional<std::string> problem_;
};

} // namespace drover
