#pragma once

#include "analysis/law/density_bins.h"
#include "analysis/law/jackknife.h"
#include "analysis/measure/cell_map.h"
#include "core/base/statistics.h"
#include "core/sim/density_law.h"

namespace drover {

enum class Verdict : std::uint8_t { inverse, none, direct };
inline constexpr std::array<std::string_view, 3> verdictNames{"inverse", "none", "direct"};
inline std::string nameOf(Verdict verdict) {
    return std::string(verdictNames[static_cast<std::size_t>(verdict)]);
}

/// A bin of samples, or a map cell.
struct FitPoint {
    double density = 0;
    double spread = 0; ///< degrees
    double samples = 0;
    std::uint32_t group = 0; ///< the index of its bin, or of its cell in the ground map
    double margin = missing; ///< half the width of the spread's 95 % interval, for a bin

    Range interval() const { return {std::max(0.0, spread - margin), spread + margin}; }
};

/// A line through spread against density, with how far it can be trusted.
struct Fit {
    LawFit kind = LawFit::local;
    Orientation orientation = Orientation::velocity;
    std::vector<FitPoint> points; ///< by rising density
    std::size_t samples = 0;      ///< in those points
    Line line;
    double r = missing;
    double medianDensity = missing; ///< over the samples; of their cells' occupancy, in the classic fit

    std::vector<Line> withoutEachUnit; ///< empty if some unit cannot be left out
    EqualBins bins;                    ///< of the local law
    struct Fold {
        std::vector<FitPoint> rest;
        std::vector<FitPoint> heldOut;
    };
    std::vector<Fold> folds; ///< the bins without each unit, and in it alone; for the local law
    std::optional<Range> slopeInterval;
    std::optional<Verdict> verdict;
    std::vector<std::string> doubts; ///< why the verdict is provisional, each a clause

    Estimate beyondBodies;         ///< the slope, less that which solid bodies must give; NaN if that was not found
    Estimate withoutDetectorError; ///< the slope, for bodies that the built-in network found in footage

    std::array<FitPoint, 2> ends; ///< the loosest and the densest points, pooled until each has a tenth of the samples

    Estimate slope() const { return {line.slope, slopeInterval ? slopeInterval->size() / 2 : missing}; }
    /// By how many degrees the line rises from the loosest end to the densest.
    Estimate change() const {
        const double span = ends[1].density - ends[0].density;
        return {span * slope().value, span * slope().margin};
    }
    bool findsALaw() const { return verdict.value_or(Verdict::none) != Verdict::none; }
    bool provisional() const { return !doubts.empty(); }
    Range densityRange() const { return {points.front().density, points.back().density}; }
    /// Half the width of the 95 % band about the line; NaN without an interval.
    double marginAt(double density) const;
};

struct FitInput {
    const Measurements& rows;
    const JackknifeUnits& units;
    double correlationTime = 0;
    std::string timeUnit;
    std::size_t bins = 20;
    std::size_t fewestSamples = 30;
    double medianSpeed = missing; ///< of the samples
    bool doubts = false;          ///< whether to look for reasons that make the verdict provisional
};

/// The circular spread of bins of equal count, against their median local density. None with fewer than two bins.
std::optional<Fit> fitLocalLaw(const FitInput& input);

/// One of a recording's samples, and the unit of the jackknife that it counts in.
struct PickedSample {
    std::uint32_t index = 0;
    std::uint32_t unit = 0;
};

/// The local law of a `part` of the samples of `rows`.
std::optional<Fit> fitPart(const Measurements& rows, std::span<const PickedSample> part, int bins, int fewestSamples);

/// The classic form: each shown cell's ordinary standard deviation, against its occupancy.
std::optional<Fit> fitCellLaw(const FitInput& input, const CellMap& ground);

} // namespace drover
