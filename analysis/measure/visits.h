#pragma once

#include "analysis/measure/samples.h"

#include <array>

namespace drover {

/// The spread of a map cell's samples, which come in visits. One visit's samples are much alike, so the spread about
/// their own mean is too small in a cell with few. This one is from pairs of samples of different visits only.
struct VisitSpread {
    /// A judgement: fewer would show more cells, each with a less certain spread.
    static constexpr double fewestVisitsShown = 4;

    double visits = 0;
    double samples = 0;
    double spread = missing; ///< degrees; NaN with under two visits

    bool isSure(double fewestSamples) const { return visits >= fewestVisitsShown && samples >= fewestSamples; }
};

/// The circular standard deviation in degrees, √(−2 ln R) × (1 + 1 / (4 (n − 1))). R² is estimated by `alike`, the mean
/// dot product of the headings of pairs of samples from different visits. n is `equalVisits`, Kish's effective number
/// of visits, (Σ w)² / Σ w². The factor is the first-order correction for the bias of a standard deviation.
double spreadOfPairs(double alike, double visits, double equalVisits, bool axial);

/// Sorts samples into visits: those of one animal to one cell, within three correlation times.
class VisitTally {
public:
    /// `tracks` must outlive this.
    VisitTally(const Tracks& tracks, double correlationTime);

    /// In the order of the samples.
    void add(const Sample& sample, std::uint32_t cell);
    /// For each of so many cells.
    std::vector<VisitSpread> spreads(std::size_t cells, bool axial) &&;

private:
    struct Visit {
        std::uint32_t cell = UINT32_MAX;
        std::uint32_t clip = 0;
        double start = 0;
        double count = 0;
        Vec2 sum;
    };
    struct Cell {
        double visits = 0;
        double count = 0;
        Vec2 sum;
        double pairsWithin = 0;
        double productsWithin = 0;
    };

    void close(const Visit& visit);

    const Tracks& tracks_;
    double longest_;
    std::vector<std::array<Visit, 4>> ofAnimals_; ///< the latest first; one may linger where four cells meet
    std::vector<Visit> unnamed_;                  ///< by cell; animals without ids count as one
    std::vector<Cell> cells_;
};

} // namespace drover
