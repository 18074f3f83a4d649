#include "analysis/video/assignment.h"

#include "core/base/range.h"

#include <cstdint>

namespace drover {

namespace {

constexpr std::size_t nobody = SIZE_MAX;

std::vector<std::optional<std::size_t>> columnsOfRows(std::span<const std::size_t> owners, std::size_t rows) {
    std::vector<std::optional<std::size_t>> taken(rows);
    for (std::size_t column = 0; column < owners.size(); ++column)
        if (owners[column] != nobody) taken[owners[column]] = column;
    return taken;
}

} // namespace

std::vector<std::optional<std::size_t>> cheapestAssignment(std::span<const double> costs, std::size_t columns,
                                                           std::span<const double> refusals) {
    const std::size_t rows = refusals.size();
    const std::size_t all = columns + rows; // each row has a column of its own for its refusal
    const auto costOf = [&](std::size_t row, std::size_t column) {
        if (column < columns) return costs[row * columns + column];
        return column - columns == row ? refusals[row] : infinity;
    };
    std::vector<double> rowPrice(rows);
    std::vector<double> columnPrice(all + 1);
    std::vector<std::size_t> owner(all + 1, nobody); // the last is where each search starts
    std::vector<std::size_t> cameFrom(all + 1);
    for (std::size_t row = 0; row < rows; ++row) {
        std::vector<double> distance(all + 1, infinity);
        std::vector<std::size_t> reached;
        std::vector<char> isReached(all + 1, 0);
        std::size_t at = all;
        for (owner[all] = row; owner[at] != nobody;) {
            isReached[reached.emplace_back(at)] = 1;
            std::size_t nearest = all;
            for (std::size_t column = 0; column < all; ++column) {
                if (isReached[column] != 0) continue;
                if (const double through = costOf(owner[at], column) - rowPrice[owner[at]] - columnPrice[column];
                    through < distance[column]) {
                    distance[column] = through;
                    cameFrom[column] = at;
                }
                if (distance[column] < distance[nearest]) nearest = column;
            }
            const double step = distance[nearest];
            for (const std::size_t column : reached) {
                rowPrice[owner[column]] += step;
                columnPrice[column] -= step;
            }
            for (double& rest : distance) rest -= step;
            at = nearest;
        }
        for (; at != all; at = cameFrom[at]) owner[at] = owner[cameFrom[at]];
    }
    return columnsOfRows(std::span(owner).first(columns), rows);
}

} // namespace drover
