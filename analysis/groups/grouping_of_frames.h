#pragma once

#include "analysis/groups/replicated.h"
#include "analysis/law/analysis.h"
#include "analysis/states/states.h"

namespace drover {

/// What is compared between groups.
struct Quantity {
    std::string name; ///< in tables
    std::string label;
    std::string unit;
};

/// The law's intercept and slope, the spread of all samples, and then the means of the group measures.
std::vector<Quantity> quantitiesIn(const Units& units);

/// Some frames, pooled: a trial, a condition or a kind of stretch.
struct Group {
    std::string name;
    std::size_t samples = 0;
    std::size_t units = 0;
    std::optional<Fit> law;
    std::vector<Replicated> values; ///< in the order of `quantitiesIn`
};

struct Difference {
    std::size_t quantity = 0;
    std::size_t first = 0; ///< index into the groups
    std::size_t second = 0;
    Estimate estimate;
    double p = missing; ///< corrected for the number of differences (Holm 1979)

    bool isClear() const { return p < 0.05; }
};

/// A way to sort the frames of a recording into groups, and what is measured of each.
struct Grouping {
    static constexpr std::uint32_t none = UINT32_MAX;

    std::vector<std::uint32_t> groupOfFrame;
    std::vector<std::uint8_t> groupOfRow; ///< in place of that, for states
    std::vector<Group> groups;
    std::string timeUnits; ///< what counts as independent where trials do not, such as "blocks of time"

    bool hasTrialsAsUnits() const { return timeUnits.empty(); }
    std::string unitsInWords() const { return hasTrialsAsUnits() ? "trials" : timeUnits; }

    /// `unitOfFrame` numbers the parts that count as independent. Two groups that have the same ones are paired.
    static Grouping of(const AnalysedRecording& data, const std::vector<std::string>& names,
                       std::vector<std::uint32_t> groupOfFrame, std::span<const std::uint32_t> unitOfFrame,
                       Progress& progress);

    /// Its groups have only their laws, with the units of the analysis.
    static Grouping of(const AnalysedRecording& data, const States& states);

    /// Is beyond the groups for a sample that is in none.
    std::size_t groupOf(const Sample& sample) const {
        return groupOfRow.empty() ? groupOfFrame[sample.frame] : groupOfRow[sample.row];
    }
    /// For each quantity and each pair among the first twenty groups.
    std::vector<Difference> differences() const;
};

/// Cuts each group's frames into so many blocks of time, and numbers the blocks of all groups apart.
std::vector<std::uint32_t> blocksOfEach(std::span<const std::uint32_t> groupOfFrame, std::uint32_t blocks);

} // namespace drover
