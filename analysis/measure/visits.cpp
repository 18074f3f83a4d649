#include "analysis/measure/visits.h"

#include <algorithm>

namespace drover {

double spreadOfPairs(double alike, double visits, double equalVisits, bool axial) {
    // Pairs that point no way in common show only that the spread is more than so many visits can measure.
    const double resultant = std::sqrt(std::max(alike, 1 / square(visits)));
    // The root of a variance that is right on average is too small by about this share.
    const double shortfall = 0.25 / std::max(1.0, equalVisits - 1);
    return AngleSums{1, {resultant, 0}}.spread(axial) * (1 + shortfall);
}

VisitTally::VisitTally(const Tracks& tracks, double correlationTime)
    : tracks_(tracks), longest_(3 * correlationTime), ofAnimals_(tracks.animals.size()) {}

void VisitTally::add(const Sample& sample, std::uint32_t cell) {
    const std::uint32_t animal = tracks_.animal[sample.row];
    std::array<Visit, 4>& latest = ofAnimals_[animal];
    Visit* visit = latest.data();
    if (tracks_.animals[animal].id.empty()) {
        if (cell >= unnamed_.size()) unnamed_.resize(cell + 1);
        visit = &unnamed_[cell];
    } else if (visit->cell != cell) {
        const std::span all(latest);
        const auto found = std::ranges::find(all.begin(), all.end() - 1, cell, &Visit::cell);
        std::rotate(all.begin(), found, found + 1);
    }
    const Frame& frame = tracks_.frames[sample.frame];
    if (visit->cell != cell || visit->clip != frame.clip || frame.time - visit->start > longest_) {
        close(*visit);
        *visit = {cell, frame.clip, frame.time};
    }
    ++visit->count;
    visit->sum += sample.heading;
}

void VisitTally::close(const Visit& visit) {
    if (visit.count == 0) return;
    if (visit.cell >= cells_.size()) cells_.resize(visit.cell + 1);
    Cell& cell = cells_[visit.cell];
    cell = {cell.visits + 1, cell.count + visit.count, cell.sum + visit.sum, cell.pairsWithin + square(visit.count),
            cell.productsWithin + lengthSquared(visit.sum)};
}

std::vector<VisitSpread> VisitTally::spreads(std::size_t cells, bool axial) && {
    for (const Visit& visit : unnamed_) close(visit);
    for (const auto& latest : ofAnimals_)
        for (const Visit& visit : latest) close(visit);
    cells_.resize(cells);
    std::vector<VisitSpread> all;
    for (const Cell& cell : cells_) {
        all.push_back({cell.visits, cell.count});
        if (cell.visits < 2) continue;
        const double alike = (lengthSquared(cell.sum) - cell.productsWithin) / (square(cell.count) - cell.pairsWithin);
        all.back().spread = spreadOfPairs(alike, cell.visits, square(cell.count) / cell.pairsWithin, axial);
    }
    return all;
}

} // namespace drover
