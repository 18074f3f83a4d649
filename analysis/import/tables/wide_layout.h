#pragma once

#include "analysis/import/tables/table_reader.h"

#include <array>

namespace drover {

/// The columns of one point of a wide table: x, y, vx, vy and a confidence; or a longitude and a latitude.
struct PointColumns {
    std::string id;
    std::array<std::size_t, 5> at{absentColumn, absentColumn, absentColumn, absentColumn, absentColumn};
    std::string arena;    ///< if the header names one
    std::size_t part = 0; ///< index into WideLayout::parts
};

struct WideLayout {
    std::vector<Heading> headings;
    std::vector<PointColumns> points; ///< those of one animal follow each other
    std::vector<std::string> parts;   ///< empty if each point is a whole animal
    bool geographic = false;
    std::string problem;
};

/// Of the first header that has pairs of columns such as x1, y1. It leaves `rows` just before the data.
std::optional<WideLayout> seekLayout(TextRows& rows);

} // namespace drover
