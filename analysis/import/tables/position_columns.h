#pragma once

#include "analysis/import/tables/table_reader.h"

namespace drover {

/// Where each row of a long table puts its animal: at a point, in the middle of a box, or at a latitude and a
/// longitude.
class PositionColumns {
public:
    explicit PositionColumns(const ColumnMap& columns);

    bool areGeographic() const { return geographic_ || columns_.has(Column::zone); }
    std::size_t x() const { return x_; }
    std::size_t y() const { return y_; }
    Vec2 read(const TableReader& table) const;

    /// Throws NeedsSettings if x and y seem to be a longitude and a latitude.
    void askIfDegrees(const Recording& recording) const;

private:
    const ColumnMap& columns_;
    bool geographic_;
    std::size_t x_;
    std::size_t y_;
    std::size_t eastWest_;
    std::size_t northSouth_;
};

/// Of a cell such as "43N", "33U" or "43": its number, and whether it is north of the equator.
std::optional<std::pair<int, bool>> utmZoneIn(std::string_view cell, double northing);

/// Beside a width and a height, a plain x and y may be a box's centre or its corner. A corner shakes with the box's
/// size, and `columns` is changed if it does. Throws NeedsSettings if the rows cannot tell.
void tellCornersFromCentres(TextRows rows, ColumnMap& columns);

} // namespace drover
