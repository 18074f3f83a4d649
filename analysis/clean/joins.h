#pragma once

#include "analysis/clean/fragments.h"

#include <optional>
#include <set>

namespace drover {

struct JoinLimits {
    double longestBreak = infinity; ///< in the unit of the times
    std::optional<int> animals;     ///< how many there are in all
    std::set<std::pair<std::size_t, std::size_t>> refused;
};

/// That one track goes on as another. Both index Fragments::tracks.
struct JoinOffer {
    std::size_t earlier = 0;
    std::size_t later = 0;
    double chance = 0;
};

/// The ways in which tracks may go on, the likeliest first. The chances are found for the whole clip at once, since a
/// track has at most one that goes before it and one that follows. The two may overlap by two frames.
std::vector<JoinOffer> joinOffersAmong(const Fragments& clip, const JoinLimits& limits);

/// Of offers that come the likeliest first, those of at least that chance whose ends no likelier one has taken.
std::vector<JoinOffer> oneToOne(std::span<const JoinOffer> offers, std::size_t tracks, double leastChance);

/// Joins the tracks, the surest first. Sights of an overlap are dropped from the earlier track.
void joinFragments(Fragments& clip, const JoinLimits& limits);

} // namespace drover
