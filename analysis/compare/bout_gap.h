#pragma once

#include "analysis/states/states.h"

namespace drover {

/// How long two herds stay in each of the first one's behavioural states.
struct BoutGap {
    struct Bouts {
        std::string state;
        std::array<Estimate, 2> means;

        /// By more than chance, and by more than half.
        bool differ() const;
    };

    std::vector<Bouts> ofStates; ///< empty unless the first has several

    /// The `others` are one set, or several simulations, whose mean is taken. All have the tracking faults of the
    /// first.
    static BoutGap of(const Tracks& first, std::span<const Tracks> others, Progress& progress);

    bool differs() const { return std::ranges::any_of(ofStates, &Bouts::differ); }
    /// Empty if there is nothing to compare. `sides` are the words for the two herds.
    std::string sentence(const std::array<std::string, 2>& sides, const Units& units) const;
};

} // namespace drover
