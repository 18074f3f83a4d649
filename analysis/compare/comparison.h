#pragma once

#include "analysis/compare/distance.h"
#include "analysis/compare/leadership.h"
#include "analysis/compare/realism.h"
#include "analysis/compare/surroundings.h"

namespace drover {

struct CompareSettings {
    static constexpr std::string_view section = "compare";

    bool faults = true;

    static void describe(Schema<CompareSettings>& s) {
        s.add(&CompareSettings::faults,
              {.key = "faults",
               .label = "Imitate the tracker's errors",
               .help = "First give the second set the frame rate, the jitter, the rounding and the gaps of the first. "
                       "Two real sets are each given what they lack of the other's."});
    }
};

struct MeasureComparison {
    std::string name;
    std::string label;
    std::string unit;
    std::array<Summary, 2> summaries;
    std::array<Histogram, 2> histograms; ///< on the same bins
    double distance = missing;
    Yardstick yardstick;

    /// As near as the first set's own parts are to each other.
    bool matches() const { return distance <= yardstick.high; }
};

/// A cell that both maps show.
struct CellDifference {
    Vec2 centre;
    double degrees = 0; ///< the second's spread less the first's
};

/// Two sets of tracks, measured alike. In each pair the first is the reference, usually the real one.
struct Comparison {
    std::array<AnalysedRecording, 2> sides;
    std::vector<MeasureComparison> measures; ///< the group measures, then the turning rate
    double fiveMeasure = missing;
    double fiveMeasureYardstick = missing;
    std::string yardstickIs;
    std::array<Plane, 2> neighbours;
    std::array<Plane, 2> dogs;
    std::array<Leadership, 2> leadership;
    Realism realism;
    Warnings warnings;
    std::array<AnalysedRecording, 2> asRead; ///< the sides before any faults were imitated
    std::string limitIs;                     ///< ends the sentence "They differ no more than …"

    std::vector<CellDifference> differenceOf(MapFrame frame) const;
    /// The judge's verdict, then which distributions are alike. It speaks of a match only if nothing differs.
    std::string sentence(const Realism& judged) const;
    std::string sentence() const { return sentence(realism); }
};

/// Measures both with the first's estimator and cells. Throws Error if their units differ or either is too small.
Comparison compare(const std::shared_ptr<const Recording>& first, const std::shared_ptr<const Recording>& second,
                   const Settings& settings, Progress& progress);
/// The first step of that, which gives only the sides and their warnings.
Comparison measuredAlike(const std::shared_ptr<const Recording>& first, const std::shared_ptr<const Recording>& second,
                         const Settings& settings, Progress& progress);

} // namespace drover
