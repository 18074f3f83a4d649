#pragma once

#include "analysis/recording/recording.h"
#include "analysis/states/state_model.h"
#include "core/base/statistics.h"

namespace drover {

/// What the animals do in one behavioural state. The intervals leave out trials, or else blocks of time.
struct BehaviouralState {
    std::string name;
    Estimate share;             ///< of the time
    double meanSpeed = missing; ///< without the jitter
    double meanTurn = missing;  ///< the mean cosine of the angle between two steps
    Estimate meanBout; ///< the time in it over the times that it was left, so a bout that is cut short counts fairly
    double bouts = 0;
};

/// The state of each animal at each moment.
struct States {
    static constexpr std::uint8_t none = UINT8_MAX;
    static constexpr std::size_t mostGiven = 12;

    std::vector<BehaviouralState> all; ///< the slowest first; empty if there is too little to find any
    std::vector<std::uint8_t> ofRow;   ///< the likeliest
    std::int64_t frames = 1;           ///< of a step, in frame numbers
    double stepTime = 0;
    bool areGiven = false; ///< by a column of the file
    std::string remark;    ///< sentences, each with a space before it

    /// As a `model` sees these tracks, which need not be those that it was fitted to.
    static States under(const StateModel& model, const Tracks& tracks, const Selection& selection);
    /// Those of the recording's column, if it has from 2 to `mostGiven` and no number is `wanted`; else those that are
    /// found.
    static States of(const Recording& recording, const Selection& selection, double jitter, std::optional<int> wanted,
                     Progress& progress);

    std::uint8_t at(std::size_t row) const { return all.empty() ? none : ofRow[row]; }
    std::string sentence(const Units& units) const;
};

/// For each frame, its trial if there are at least five, or else its tenth of the time.
std::vector<std::uint32_t> unitsOfFrames(const Tracks& tracks, const Selection& selection);

} // namespace drover
